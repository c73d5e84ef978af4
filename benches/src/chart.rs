//! Ratios as bars on a logarithmic axis, so that a loss is as long as the same win.

use crate::report::rounded;

const ROW: usize = 17;
const TOP: usize = 44;
const PLOT_WIDTH: f64 = 340.0;
/// Room for a bar's number, on either side of the plot.
const NUMBER_WIDTH: f64 = 46.0;
/// A generous mean, since the reader's font is not known.
const LETTER_WIDTH: f64 = 6.3;

const WIN: &str = "#2b6cb0";
const LOSS: &str = "#c2410c";

pub struct Bar {
    pub work: String,
    pub peer: String,
    /// The peer's time over toleft's.
    pub gain: f64,
}

fn text(x: f64, y: usize, anchor: &str, colour: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#)
}

pub fn svg(bars: &[Bar]) -> String {
    let column = |words: fn(&Bar) -> &String| {
        let letters = bars.iter().map(|bar| words(bar).chars().count()).max().unwrap_or(0);
        10.0 + LETTER_WIDTH * letters as f64
    };
    let peers_left = 10.0 + column(|bar| &bar.work);
    let left = peers_left + column(|bar| &bar.peer) + NUMBER_WIDTH;
    let doublings = || bars.iter().map(|bar| bar.gain.log2());
    let (least, most) = (doublings().fold(-1.0, f64::min), doublings().fold(1.0, f64::max));
    let place = |doublings: f64| left + PLOT_WIDTH * (doublings - least) / (most - least);
    let (even, bottom) = (place(0.0), TOP + ROW * bars.len());
    let (width, height) = ((left + PLOT_WIDTH + NUMBER_WIDTH).ceil(), bottom + 8);

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        text(even - 8.0, 18, "end", LOSS, "toleft is slower"),
        text(even + 8.0, 18, "start", WIN, "toleft is faster"),
    ];
    for tick in least.ceil() as i32..=most as i32 {
        let (x, colour) = (place(tick.into()), if tick == 0 { "#444" } else { "#e2e2e2" });
        parts.push(format!(r#"<path d="M{x:.1} {}V{bottom}" stroke="{colour}"/>"#, TOP - 4));
        parts.push(text(x, TOP - 8, "middle", "#666", &format!("{}×", 2f64.powi(tick.abs()))));
    }
    for (row, Bar { work, peer, gain }) in bars.iter().enumerate() {
        let (top, end) = (TOP + ROW * row + 2, place(gain.log2()));
        let (colour, anchor, gap) =
            if *gain >= 1.0 { (WIN, "start", 4.0) } else { (LOSS, "end", -4.0) };
        let number = format!("{}×", rounded(gain.max(gain.recip())));
        if row == 0 || bars[row - 1].work != *work {
            parts.push(text(10.0, top + 10, "start", "#222", work));
        }
        parts.extend([
            text(peers_left, top + 10, "start", "#666", peer),
            format!(r#"<path d="M{even:.1} {top}H{end:.1}v12H{even:.1}z" fill="{colour}"/>"#),
            text(end + gap, top + 10, anchor, colour, &number),
        ]);
    }
    parts.join("\n") + "\n</svg>\n"
}
