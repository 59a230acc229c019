//! The plots that code draws, as figures of the page.

use base64::Engine;

use crate::compute::transcript::Event;
use crate::diagnostic::Refusal;
use crate::facts::phrase::{Notation, Phrase};
use crate::figures::figure::Figure;
use crate::figures::foreign;

/// A plot is shown a little larger than its size on paper, so that its text is near the page's.
const PIXELS_AN_INCH: f64 = 108.0;
const ZOOMS: [f64; 2] = [0.9, 2.4];

fn around_png(hex: &str) -> Option<String> {
    let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    let (width, height) = png::Decoder::new(std::io::Cursor::new(&bytes)).read_header_info().ok()?.size();
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    let image = format!(r#"<image width="{width}" height="{height}" href="data:image/png;base64,{data}"/>"#);
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{image}</svg>"#))
}

/// Gives `None` for an event that is no plot. `name` keeps its ids apart from those of an identical plot.
pub fn of(event: &Event, name: &str, alt: Phrase) -> Option<Result<Figure, Refusal>> {
    let (svg, units_an_inch) = match event {
        Event::Plot(svg) => (svg.clone(), 72.0),
        Event::Bitmap(hex) => (around_png(hex).unwrap_or_default(), 200.0),
        _ => return None,
    };
    let svg = format!("{}<!-- {} -->", super::numbers::publishable(&svg), blake3::hash(name.as_bytes()));
    let words = |text: &str| Phrase::label(Notation::Code, text);
    Some(foreign::panel(&svg, &words).map(|panel| {
        let inches = foreign::width(&svg).unwrap_or_default() / units_an_inch;
        let zoom = (inches * PIXELS_AN_INCH / panel.width).clamp(ZOOMS[0], ZOOMS[1]);
        Figure::of(vec![panel.described(alt)], 1, zoom)
    }))
}
