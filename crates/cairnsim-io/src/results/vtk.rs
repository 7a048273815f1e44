//! A small writer of VTK XML PolyData, with arrays inline as base64.

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

pub(super) trait Number: Copy {
    const TYPE: &str;
    fn append_to(self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($rust:ty => $vtk:literal),+) => {$(
        impl Number for $rust {
            const TYPE: &str = $vtk;
            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )+};
}

numbers!(f32 => "Float32", f64 => "Float64", i32 => "Int32");

/// What the cells of a file are.
#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    /// One for each point.
    Vertices,
    /// The points of each polygon in turn, and where in that list each one ends.
    Polygons { corners: &'a [i32], ends: &'a [i32] },
}

/// A file that takes arrays of point data until it is finished.
pub(super) struct PolyData {
    file: BufWriter<File>,
    bytes: Vec<u8>,
}

impl PolyData {
    pub fn create(
        path: &Path,
        cells: Cells,
        points: impl Iterator<Item = [f64; 3]> + Clone,
    ) -> Result<Self> {
        let mut this = Self {
            file: BufWriter::with_capacity(1 << 16, File::create(path)?),
            bytes: Vec::new(),
        };
        let count = points.clone().count() as i32;
        let numbers: Vec<_>;
        let (tag, corners, ends) = match cells {
            Cells::Vertices => {
                numbers = (0..=count).collect();
                ("Verts", &numbers[..count as usize], &numbers[1..])
            }
            Cells::Polygons { corners, ends } => ("Polys", corners, ends),
        };
        writeln!(this.file, r#"<?xml version="1.0"?>"#)?;
        writeln!(
            this.file,
            r#"<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64">"#
        )?;
        writeln!(
            this.file,
            r#"<PolyData><Piece NumberOfPoints="{count}" NumberOf{tag}="{}"><Points>"#,
            ends.len()
        )?;
        this.array("Points", points)?;
        writeln!(this.file, "</Points><{tag}>")?;
        this.array("connectivity", corners.iter().map(|&point| [point]))?;
        this.array("offsets", ends.iter().map(|&end| [end]))?;
        writeln!(this.file, "</{tag}><PointData>")?;
        Ok(this)
    }

    pub fn array<T: Number, const N: usize>(
        &mut self,
        name: &'static str,
        values: impl Iterator<Item = [T; N]>,
    ) -> Result<()> {
        self.bytes.clear();
        values.flatten().for_each(|value| value.append_to(&mut self.bytes));
        write!(
            self.file,
            r#"<DataArray type="{}" Name="{name}" NumberOfComponents="{N}" format="binary">"#,
            T::TYPE
        )?;
        let mut encoder = EncoderWriter::new(&mut self.file, &STANDARD);
        encoder.write_all(&(self.bytes.len() as u64).to_le_bytes())?;
        encoder.write_all(&self.bytes)?;
        writeln!(encoder.finish()?, "</DataArray>")
    }

    pub fn finish(mut self) -> Result<()> {
        writeln!(self.file, "</PointData></Piece></PolyData></VTKFile>")?;
        self.file.flush()
    }
}
