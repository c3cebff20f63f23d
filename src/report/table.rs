//! Columns for a terminal.

use std::io::{self, Write};

use itertools::Itertools;

use super::text::BOLD;
use crate::text::printable;

/// One very long name should not push every row's next column off the screen.
const WIDEST: usize = 48;

pub fn write<const N: usize>(out: &mut impl Write, header: [&str; N], rows: &[[String; N]]) -> io::Result<()> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| printable(&row[column]).chars().count()).filter(|width| *width <= WIDEST);
        cells.fold(header[column].len(), usize::max)
    });
    let line = |cells: [&str; N]| {
        cells.iter().zip(widths).map(|(cell, width)| format!("{:width$}", printable(cell))).join("  ")
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", line(header).trim_end())?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row.each_ref().map(String::as_str)).trim_end()))
}
