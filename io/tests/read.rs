//! Files that could be misread without a sign.
#![cfg(feature = "all-formats")]

use toleft_io::{Dataset, Format, Note, Reader};

const CROSS: &str = "<line x2='10' y2='10'/><line y1='10' x2='10'/>";

fn drawing(reader: Reader, body: &str) -> Dataset {
    let text = format!("<svg viewBox='0 0 10 10'>{}</svg>", body.replace('X', CROSS));
    reader.bytes(text, Format::Svg).unwrap()
}

#[test]
fn what_is_not_applied_to_an_svg_is_noted() {
    let [rule, moved, clip] =
        [Note::StyleRuleIgnored, Note::StyleTransformIgnored, Note::ClipIgnored].map(Some);
    for (body, curves, note) in [
        ("<style media='print'>.a{display:none}</style><g class='a'>X</g>", 2, &rule),
        ("<style media='print, screen'>.a{display:none}</style><g class='a'>X</g>", 0, &None),
        ("<style>circle{r:1px}</style><circle r='5'/>", 1, &moved),
        ("<rect width='1' height='1' style='width:2px'/>", 1, &moved),
        ("<style>svg,text,line{width:100%;x:1px}</style><text/>X", 2, &None),
        ("<style>@media print{svg{width:100%}}</style>X", 2, &None),
        ("<style>@media print{rect{width:1px}}</style>X", 2, &rule),
        ("<style>.a{display:var(--d)}</style><g class='a'>X</g>", 2, &rule),
        ("<g style='fill:var(--ink)'>X</g>", 2, &None),
        ("<svg width='2' height='2'>X</svg>", 2, &clip),
        ("<svg width='2' height='2' overflow='visible'>X</svg>", 2, &None),
        ("<symbol id='s' display='none'>X</symbol><use href='#s'/>", 2, &clip),
    ] {
        let data = drawing(Reader::new(), body);
        let notes: Vec<_> = data.notes().iter().map(|(note, _)| note).collect();
        assert_eq!((data.curves().len(), notes), (curves, note.iter().collect()), "{body}");
    }
}

#[test]
fn what_an_svg_does_not_draw_is_skipped_and_counted() {
    for (body, curves, what) in [
        (
            "<switch><g systemLanguage='xx'>X</g><circle r='1'/></switch>",
            1,
            "element for one language",
        ),
        ("<defs><svg id='s' display='none'>X</svg></defs><use href='#s'/>", 0, "hidden element"),
    ] {
        let data = drawing(Reader::new(), body);
        assert_eq!(data.curves().len(), curves, "{body}");
        assert_eq!(data.skipped().iter().collect::<Vec<_>>(), [(what, 1)], "{body}");
    }
}

#[test]
fn a_visible_shape_has_paint_that_shows() {
    for (body, curves) in [
        ("<circle r='1' fill='none' stroke='red' stroke-opacity='0'/>", 0),
        ("<circle r='1' stroke='red' stroke-opacity='0'/>", 1),
        ("<g fill-opacity='0'><circle r='1'/><circle r='2' fill-opacity='.5'/></g>", 1),
        ("X", 0),
        ("<g stroke='red'>X</g>", 2),
    ] {
        assert_eq!(
            drawing(Reader::new().visible_only(true), body).curves().len(),
            curves,
            "{body}"
        );
    }
}

#[test]
fn a_concave_face_that_repeats_a_corner_is_filled_once() {
    for face in ["2 3 4 5 1 2", "2 3 3 4 5 1"] {
        let text = format!("v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf {face}\n");
        let data = Reader::new().bytes(text, Format::Obj).unwrap();
        let area = |[a, b, c]: &[[f64; 3]; 3]| {
            ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
        };
        let areas: Vec<_> = data.triangles().unwrap().iter().map(area).collect();
        assert!(areas.iter().all(|&area| area > 0.0), "{face}: {areas:?}");
        assert_eq!((areas.len(), areas.iter().sum()), (3, 10.0), "{face}");
    }
}
