//! A count for each square, as a picture. One unit is one pixel.

use std::fmt::{self, Write};

use crate::formats::{MAX_HEAT_MAP_SIZE, Notation};
use crate::{Error, Result};

/// The colours from the least count to the greatest. They darken steadily, so they also read in grey.
const RAMP: [[u8; 3]; 5] = [[255, 243, 196], [250, 190, 88], [232, 116, 59], [178, 48, 76], [84, 20, 84]];
/// A square that no solution uses is off the ramp.
const UNUSED: &str = "#d5dae0";
const INK: &str = "#24292f";
const MARGIN: usize = 14;
/// The room for the numbers of the rows and the columns.
const AXIS: usize = 22;
const BAR_WIDTH: usize = 16;
/// The width of a digit, over the font's size, in the widest common sans-serif.
const DIGIT_WIDTH: f64 = 0.64;

/// An SVG heat map of an n × n table of `counts`, row after row, with a legend.
///
/// The colours span the least count above 0 to the greatest, and 0 is grey. A square shows its count if
/// all counts fit, and names it in a tooltip anyway. The picture has its own background, so it suits
/// light and dark pages alike.
///
/// ```
/// let picture = nqueens::text::heat_map(2, &[0, 1, 2, 3], Default::default())?;
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn heat_map(size: u32, counts: &[u128], notation: Notation) -> Result<String> {
    if size > MAX_HEAT_MAP_SIZE {
        return Err(Error::TooLarge(format!(
            "n = {size} is past the largest heat map, n = {MAX_HEAT_MAP_SIZE}"
        )));
    }
    let n = size as usize;
    if counts.len() != n * n {
        return Err(Error::InvalidArgument(format!(
            "{} counts are not one for each square of n = {n}",
            counts.len()
        )));
    }
    let map = HeatMap {
        n,
        counts,
        first: notation.first() as usize,
        side: (480 / n.max(1)).clamp(10, 48),
        least: counts.iter().copied().filter(|&count| count > 0).min().unwrap_or(0),
        most: counts.iter().copied().max().unwrap_or(0),
    };
    let mut text = String::new();
    text.try_reserve(320 * counts.len() + (16 << 10))?;
    // Writing to a string cannot fail.
    let _ = map.draw(&mut text);
    Ok(text)
}

struct HeatMap<'a> {
    n: usize,
    counts: &'a [u128],
    first: usize,
    /// The length of one square's side.
    side: usize,
    /// The ends of the ramp, or 0 if all counts are.
    least: u128,
    most: u128,
}

impl HeatMap<'_> {
    fn draw(&self, text: &mut String) -> fmt::Result {
        let (n, corner) = (self.n, MARGIN + AXIS);
        let (extent, legend_height) = (n * self.side, (n * self.side).clamp(120, 320));
        let longest = self.ticks().map(|(_, count)| short(count).len()).max().unwrap_or(1);
        let legend_width = (BAR_WIDTH + 8 + (longest as f64 * DIGIT_WIDTH * 12.0) as usize).max(64);
        let (width, height) =
            (corner + extent + 20 + legend_width + MARGIN, corner + extent.max(legend_height) + MARGIN);
        writeln!(
            text,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}" role="img">"#
        )?;
        writeln!(text, "<title>The solutions with a queen on each square, n = {n}</title>")?;
        writeln!(
            text,
            r##"<rect x=".5" y=".5" width="{}" height="{}" rx="6" fill="#fff" stroke="#d0d7de"/>"##,
            width - 1,
            height - 1
        )?;
        writeln!(text, r#"<g transform="translate({corner} {corner})" text-anchor="middle">"#)?;
        self.draw_squares(text)?;
        self.draw_axes(text)?;
        writeln!(text, "</g>\n<g transform=\"translate({} {corner})\">", corner + extent + 20)?;
        self.draw_legend(text, legend_height)?;
        writeln!(text, "</g>\n</svg>")
    }

    /// Where a count lies on the ramp, from 0 to 1.
    fn heat(&self, count: u128) -> f64 {
        match self.most - self.least {
            0 => 0.5,
            span => count.saturating_sub(self.least) as f64 / span as f64,
        }
    }

    fn draw_squares(&self, text: &mut String) -> fmt::Result {
        let side = self.side;
        let digits = self.most.to_string().len() as f64;
        let font = ((side as f64 - 6.0) / (digits * DIGIT_WIDTH)).min(14.0).min(side as f64 / 2.0).floor();
        for (index, &count) in self.counts.iter().enumerate() {
            let (row, column) = (index / self.n, index % self.n);
            let (x, y, heat) = (column * side, row * side, self.heat(count));
            let (fill, inner) = (if count == 0 { UNUSED.into() } else { colour(heat) }, side - 1);
            let (row, column) = (row + self.first, column + self.first);
            writeln!(
                text,
                r#"<rect x="{x}" y="{y}" width="{inner}" height="{inner}" fill="{fill}"><title>{row},{column}: {count}</title></rect>"#
            )?;
            if font >= 8.0 {
                let ink = if count > 0 && heat > 0.6 { "#fff" } else { INK };
                let (x, y) = (x + side / 2, y + side / 2);
                writeln!(
                    text,
                    r#"<text x="{x}" y="{y}" dy=".33em" font-size="{font}" fill="{ink}" pointer-events="none">{count}</text>"#
                )?;
            }
        }
        Ok(())
    }

    fn draw_axes(&self, text: &mut String) -> fmt::Result {
        let step = if self.side >= 18 { 1 } else { 5 };
        for index in (0..self.n).filter(|index| (index + self.first).is_multiple_of(step)) {
            let (middle, number) = (index * self.side + self.side / 2, index + self.first);
            writeln!(text, r#"<text x="{middle}" y="-8" font-size="11">{number}</text>"#)?;
            writeln!(
                text,
                r#"<text x="-7" y="{middle}" dy=".33em" font-size="11" text-anchor="end">{number}</text>"#
            )?;
        }
        Ok(())
    }

    /// The counts that the legend names, each with its heat.
    fn ticks(&self) -> impl Iterator<Item = (f64, u128)> {
        let span = self.most - self.least;
        let parts = span.min(if self.n > 4 { 4 } else { 2 });
        let count = move |part: u128| match parts {
            0 => self.least,
            _ => self.least + span / parts * part + span % parts * part / parts,
        };
        (0..=parts).map(count).filter(|&count| count > 0).map(|count| (self.heat(count), count))
    }

    fn draw_legend(&self, text: &mut String, height: usize) -> fmt::Result {
        const BANDS: usize = 64;
        let entry = |text: &mut String, y: f64, name: &str| {
            writeln!(text, r#"<text x="{}" y="{y:.1}" dy=".33em">{name}</text>"#, BAR_WIDTH + 8)
        };
        let swatch = |text: &mut String, y: f64, height: f64, fill: &str| {
            writeln!(text, r#"<rect y="{y:.1}" width="{BAR_WIDTH}" height="{height:.1}" fill="{fill}"/>"#)
        };
        writeln!(text, r#"<text y="-8">solutions</text>"#)?;
        let (has_unused, square) = (self.counts.contains(&0), BAR_WIDTH as f64);
        let mut bar = 0.0;
        if self.least < self.most {
            bar = height as f64 - if has_unused { 2.0 * square } else { 1.0 };
            // Bands, since a gradient needs an id, which two pictures in one notebook would share. Each
            // lies over those below it, so that no seam shows.
            for band in 0..BANDS {
                let heat = band as f64 / (BANDS - 1) as f64;
                swatch(text, 0.0, bar * (BANDS - band) as f64 / BANDS as f64, &colour(heat))?;
            }
        } else if self.most > 0 {
            bar = square;
            swatch(text, 0.0, bar, &colour(self.heat(self.most)))?;
        }
        for (heat, count) in self.ticks() {
            entry(text, (bar * (1.0 - heat)).clamp(5.0, bar - 5.0), &short(count))?;
        }
        if has_unused {
            let top = if self.most > 0 { bar + square - 1.0 } else { 0.0 };
            swatch(text, top, square, UNUSED)?;
            entry(text, top + square / 2.0, "0")?;
        }
        Ok(())
    }
}

fn colour(heat: f64) -> String {
    let place = heat * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [from, to] = [below, below + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (to - from) * (place - below as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A count for the legend: whole, in groups of three digits, or from 10^12 on rounded.
fn short(count: u128) -> String {
    match count {
        0..1000 => count.to_string(),
        1000..1_000_000_000_000 => format!("{},{:03}", short(count / 1000), count % 1000),
        _ => format!("{:.3e}", count as f64),
    }
}
