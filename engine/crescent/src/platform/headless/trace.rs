//! A journal as files: a row for each step, and a plot.

use super::easel::{INK, paint};
use super::journal::{Journal, brief};
use crate::canvas::TextStyle;
use crate::canvas::{Canvas, Stroke};
use crate::error::{Error, Result};
use crate::game::Value;
use crate::math::{Color, Rect, vec2};
use crate::platform::state::value_json;
use std::io::Write;
use std::path::{Path, PathBuf};

/// In pixels.
const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 150.0;
const LANE: f32 = 84.0;
const GAP: f32 = 14.0;
/// One for each pixel across a lane.
const COLUMNS: u64 = 1020;
/// With more, the picture would pass what the weakest GPU can draw.
const MOST_LANES: usize = 20;

const LINE: Color = Color::hex(0x2463d1);
const FAINT: Color = Color::hex(0x687086);
const BED: Color = Color::hex(0xf1f3f8);

/// Refuses a file that is not named as a trace, since it would be overwritten.
pub(super) fn check_trace_path(path: &Path) -> Result {
    if is_named(path, "csv") || is_named(path, "jsonl") {
        return Ok(());
    }
    Err(Error::new(format!(
        "--trace {} must end in .csv, or in .jsonl for a line of JSON to a step",
        path.display()
    )))
}

fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Writes the rows to `path` and the plot beside it, and gives both paths.
pub(super) fn save_trace(journal: &Journal, path: &Path) -> Result<[PathBuf; 2]> {
    write_rows(journal, path)
        .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))?;
    // The whole name is kept, so that the plot of `jump.csv` does not replace the screenshot `jump.png`.
    let plot = path.with_added_extension("png");
    let lanes: Vec<Lane> = journal.names().filter_map(|name| Lane::of(journal, name)).collect();
    let (steps, count) = (journal.steps(), lanes.len().min(MOST_LANES));
    let height = GAP + count as f32 * (LANE + GAP) + 30.0;
    let picture = paint(vec2(WIDTH, height), move |canvas| {
        for (lane, index) in lanes[..count].iter().zip(0_u8..) {
            let top = GAP + f32::from(index) * (LANE + GAP);
            lane.draw(canvas, Rect::new(MARGIN, top, COLUMNS as f32, LANE));
        }
        let style = TextStyle::default().size(13.0).color(FAINT).centered();
        for tick in 0..=10 {
            let step = steps.start() + (steps.end() - steps.start()) * tick / 10;
            canvas.text(step, vec2(MARGIN + (COLUMNS * tick / 10) as f32, height - 28.0), &style);
        }
        canvas.text("step", vec2(MARGIN / 2.0, height - 28.0), &style);
    })?;
    picture.save(&plot)?;
    Ok([path.to_owned(), plot])
}

fn write_rows(journal: &Journal, path: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
    if is_named(path, "jsonl") {
        for step in journal.steps() {
            writeln!(file, "{}", row_json(journal, step))?;
        }
        return file.flush();
    }
    let names: String = journal.names().map(|name| format!(",{}", csv_text(name))).collect();
    writeln!(file, "step{names}")?;
    for step in journal.steps() {
        write!(file, "{step}")?;
        for name in journal.names() {
            match journal.value(name, step) {
                Some(Value::Text(text)) => write!(file, ",{}", csv_text(text))?,
                Some(value) => write!(file, ",{value}")?,
                None => write!(file, ",")?,
            }
        }
        writeln!(file)?;
    }
    file.flush()
}

pub(super) fn row_json(journal: &Journal, step: u64) -> serde_json::Value {
    let reported = |name: &str| Some((name.to_owned(), value_json(journal.value(name, step)?)));
    let state: serde_json::Map<_, _> = journal.names().filter_map(reported).collect();
    serde_json::json!({ "step": step, "state": state })
}

fn csv_text(text: &str) -> String {
    // A spreadsheet would run such text as a formula.
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// One value's strip of the plot.
struct Lane {
    name: String,
    /// The least and the most in each column, so that a spike of one step shows.
    spans: Vec<Option<[f64; 2]>>,
    /// Where a value that is no number changes, as the column and what it became.
    words: Vec<(u64, String)>,
}

impl Lane {
    /// `None` for a value that never changes.
    fn of(journal: &Journal, name: &str) -> Option<Self> {
        let (first, last) = journal.steps().into_inner();
        let mut values = journal.steps().filter_map(|step| journal.value(name, step));
        let start = values.next()?;
        values.find(|value| *value != start)?;
        let mut lane = Self { name: name.into(), spans: Vec::new(), words: Vec::new() };
        for column in 0..COLUMNS {
            let [from, to] = [column, column + 1].map(|it| first + (last - first) * it / COLUMNS);
            let mut span = None;
            for value in (from..=to).filter_map(|step| journal.value(name, step)) {
                match *value {
                    Value::Number(number) if number.is_finite() => {
                        let [least, most] = span.unwrap_or([number; 2]);
                        span = Some([number.min(least), number.max(most)]);
                    }
                    _ if lane.words.last().is_some_and(|(_, word)| *word == brief(value)) => {}
                    _ => lane.words.push((column, brief(value))),
                }
            }
            lane.spans.push(span);
        }
        Some(lane)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let small = TextStyle::default().size(13.0).color(FAINT);
        canvas.rect(area, BED);
        let name = brief(&self.name.as_str().into());
        canvas.text(name, vec2(8.0, area.center().y - 11.0), &small.size(16.0).color(INK));
        let numbers = self.spans.iter().flatten().flatten().copied();
        if let Some((least, most)) = numbers.clone().reduce(f64::min).zip(numbers.reduce(f64::max))
        {
            for (number, y) in [(most, area.min.y + 8.0), (least, area.max.y - 8.0)] {
                let at = vec2(area.min.x - 34.0, y);
                canvas.text(brief(&number.into()), at, &small.centered());
            }
            let range = (most - least).max(f64::MIN_POSITIVE);
            let y =
                |number: f64| area.max.y - 4.0 - ((number - least) / range) as f32 * (LANE - 8.0);
            for (span, column) in self.spans.iter().zip(0_u16..) {
                let Some([low, high]) = span.map(|span| span.map(y)) else { continue };
                let x = area.min.x + f32::from(column);
                canvas.rect(Rect::new(x - 0.5, high - 1.0, 2.0, low - high + 2.0), LINE);
            }
        }
        // Words take turns among a few rows, and one that finds no room is left to its line.
        let mut free_from = [0; 4];
        for (column, word) in &self.words {
            let x = area.min.x + *column as f32;
            let line = Stroke::new(1.0, LINE.with_alpha(0.4));
            canvas.line(vec2(x, area.min.y), vec2(x, area.max.y), line);
            let width = word.chars().count() as u64 * 7 + 8;
            let start = (*column).min(COLUMNS + 28 - width);
            if let Some(row) = free_from.iter().position(|free| *free <= start) {
                free_from[row] = start + width;
                let at = area.min + vec2(start as f32 + 4.0, 3.0 + row as f32 * 20.0);
                canvas.text(word, at, &small.color(INK));
            }
        }
    }
}
