//! The pixels that a shader has drawn.

use std::fmt;

/// Red, green, blue and alpha, or nothing for a pixel that was discarded.
type Pixel = Option<[f32; 4]>;

/// A drawn picture. It is displayed as a line for each pixel, `x y r g b a` or `x y discard`.
#[derive(Clone, PartialEq, Debug)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

impl Picture {
    pub(crate) fn from_fn(width: usize, height: usize, at: impl Fn(usize, usize) -> Pixel) -> Self {
        let pixels = (0..width * height).map(|index| at(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    /// The colours, bottom row first; `None` for a pixel that was discarded.
    pub fn pixels(&self) -> &[Option<[f32; 4]>] {
        &self.pixels
    }

    /// The picture as a PNG file, in which discarded pixels are transparent.
    pub fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        let from_top = self.pixels.rchunks(self.width.max(1)).flatten();
        let channels = from_top.flat_map(|pixel| pixel.unwrap_or_default());
        let bytes: Vec<u8> = channels.map(|channel| (channel * 255.0).round() as u8).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()?;
        Ok(file)
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, pixel) in self.pixels.iter().enumerate() {
            write!(f, "{} {} ", index % self.width, index / self.width)?;
            match pixel {
                Some([r, g, b, a]) => writeln!(f, "{r} {g} {b} {a}")?,
                None => writeln!(f, "discard")?,
            }
        }
        Ok(())
    }
}
