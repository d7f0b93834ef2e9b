//! Several pictures as one SVG document, since a file can hold no more than one.

use super::Picture;
use super::pen::{Pen, Point};

impl Picture {
    /// One SVG document with the pictures in rows, so many abreast, each in a frame as large as the largest.
    ///
    /// ```
    /// use dwindle::grid::Picture;
    ///
    /// let page = Picture::sheet_to_svg(&[Picture::new(4, 4), Picture::new(6, 6), Picture::new(4, 4)], 2);
    /// assert!(page.starts_with("<svg"));
    /// ```
    ///
    /// # Panics
    /// If `abreast` is 0.
    #[track_caller]
    pub fn sheet_to_svg(pictures: &[Self], abreast: usize) -> String {
        assert!(abreast > 0, "a sheet needs at least one picture in a row");
        let drawings: Vec<_> = pictures.iter().map(Self::drawing).collect();
        let sizes = drawings.iter().map(|drawing| drawing.bottom_right - drawing.top_left);
        let frame = sizes.fold(Point(0.0, 0.0), |most, size| Point(most.0.max(size.0), most.1.max(size.1)));
        let corner = |column: usize, row: usize| Point(column as f64 * frame.0, row as f64 * frame.1);

        let mut pen = Pen::default();
        for (index, drawing) in drawings.iter().enumerate() {
            pen.paste(drawing, corner(index % abreast, index / abreast));
        }
        pen.bottom_right = corner(abreast.min(pictures.len()), pictures.len().div_ceil(abreast));
        pen.to_svg()
    }
}
