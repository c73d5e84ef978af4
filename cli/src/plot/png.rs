//! A figure as PNG.

use super::figure::Figure;
use super::style::INK;
use super::tracer::Step;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use std::io::{self, Write};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

pub fn write(figure: &Figure, out: &mut impl Write) -> io::Result<()> {
    let [width, height] = figure.size.map(|side| side as u32);
    let mut image = Pixmap::new(width, height).expect("a figure has an area");
    image.fill(Color::WHITE);
    let (mut paint, same) = (Paint::default(), Transform::identity());
    for mark in &figure.marks {
        let [red, green, blue] = mark.colour;
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        for path in mark.batches().filter_map(path) {
            match mark.width {
                Some(width) => {
                    let stroke = Stroke {
                        width: width as f32,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    image.stroke_path(&path, &paint, &stroke, same, None);
                }
                None => image.fill_path(&path, &paint, FillRule::Winding, same, None),
            }
        }
    }
    figure.texts.iter().for_each(|(place, text)| draw_text(&mut image, *place, text));
    out.write_all(&image.encode_png().map_err(io::Error::other)?)
}

fn path(steps: &[Step]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match *step {
            Step::Move([x, y]) => path.move_to(x as f32, y as f32),
            Step::Line([x, y]) => path.line_to(x as f32, y as f32),
            Step::Arc(ref arc) => {
                let [[x1, y1], [x2, y2], [x, y]] = [arc.handles[0], arc.handles[1], arc.end]
                    .map(|pixel| pixel.map(|value| value as f32));
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            Step::Close => path.close(),
        }
    }
    path.finish()
}

/// The font is built in, so that a picture is the same everywhere. It has Latin letters only.
fn draw_text(image: &mut Pixmap, [left, middle]: [f64; 2], text: &str) {
    let glyph = |c: char| get_raster(c, FontWeight::Regular, RasterHeight::Size16);
    let (mut paint, mut left) =
        (Paint { anti_alias: false, ..Paint::default() }, left.round() as f32);
    for glyph in text.chars().filter_map(|c| glyph(c).or(glyph('?'))) {
        let top = middle as f32 - (glyph.height() / 2) as f32;
        for (y, row) in glyph.rows().enumerate() {
            for (x, &cover) in row.iter().enumerate().filter(|&(_, &cover)| cover > 0) {
                paint.set_color_rgba8(INK[0], INK[1], INK[2], cover);
                let pixel = Rect::from_xywh(left + x as f32, top + y as f32, 1.0, 1.0)
                    .expect("a pixel has an area");
                image.fill_rect(pixel, &paint, Transform::identity(), None);
            }
        }
        left += glyph.width() as f32;
    }
}
