//! Several SVG pictures as one document, since a file can hold no more than one.

/// The pictures are held until the last has come, so there is a limit.
pub(crate) const MOST_PICTURES: usize = 1000;

const COLUMNS: usize = 2;

/// The pictures in rows, each in a frame as large as the largest. A single one is left as it is.
pub(crate) fn arrange(pictures: &[String]) -> String {
    if pictures.len() < 2 {
        return pictures.concat();
    }
    let largest = |attribute| pictures.iter().filter_map(|picture| measure(picture, attribute)).max().unwrap_or(0);
    let (width, height) = (largest(" width=\""), largest(" height=\""));
    let place = |(index, picture)| {
        let (x, y) = (index % COLUMNS * width, index / COLUMNS * height);
        format!("<g transform=\"translate({x} {y})\">\n{picture}</g>\n")
    };
    let placed: String = pictures.iter().enumerate().map(place).collect();
    let (width, height) = (COLUMNS * width, pictures.len().div_ceil(COLUMNS) * height);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n{placed}</svg>\n"
    )
}

fn measure(picture: &str, attribute: &str) -> Option<usize> {
    picture.split_once(attribute)?.1.split_once('"')?.0.parse().ok()
}
