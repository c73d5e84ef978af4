//! Where a command's rows go: to a file or a pipe in some format, and to a plot.
//!
//! A command flattens [`Options`] into its arguments, opens them before it reads, begins with its
//! [`Layout`], writes each [`Row`], and finishes.

use crate::plot::{Picture, Plot};
use crate::progress;
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{
    Destination, Format, Labels, Layout, Row, Setting, Sheet, Sink, Tally, default_distance,
};
use anyhow::{Context, Result, ensure};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use toleft::topology::Tolerance;
use toleft::{Aabb, Curve, Search};
use toleft_io::write::Arcs;
use toleft_io::{Crs, Dataset};

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
#[group(id = "writing")]
pub struct Options {
    /// The format of the rows [default: by the output's extension; else a short table on a terminal, and CSV in a pipe]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the curves and the rows, as .svg, .png or .html
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Options {
    /// A command opens its output before it reads, so that a bad name costs no work. A closed pipe
    /// is no error here: the command runs to its end, and gives its exit status.
    pub fn open(&self, inputs: &[&PathBuf]) -> Result<Output> {
        let mut output = self.open_stream(inputs, false)?;
        output.destination.outlive_reader();
        Ok(output)
    }

    /// For rows that are found as they are written: a closed pipe ends them, unless a plot needs
    /// them. With `is_count`, only the number of point rows is written.
    pub fn open_stream(&self, inputs: &[&PathBuf], is_count: bool) -> Result<Output> {
        let output = self.open_for_triangles(inputs, is_count)?;
        ensure!(
            !output.format.is_some_and(Format::is_mesh),
            "{}: OBJ and STL hold triangles, which only triangulate writes",
            output.destination.name()
        );
        Ok(output)
    }

    /// As [`Self::open_stream`], but the format may be that of a mesh.
    pub fn open_for_triangles(&self, inputs: &[&PathBuf], is_count: bool) -> Result<Output> {
        let mut destination = Destination::open(self.output.as_deref(), inputs)?;
        let format = (!is_count).then(|| Format::choose(self.format, &destination)).transpose()?;
        if format == Some(Format::Shp) {
            destination.open_companions(inputs)?;
        }
        let picture = self.plot.as_deref().map(|path| Picture::open(path, inputs, &destination));
        let picture = picture.transpose()?;
        if picture.is_some() {
            destination.outlive_reader();
        }
        let (is_short, sheet) = (self.format.is_none(), Sheet::default());
        Ok(Output {
            destination,
            format,
            is_short,
            picture,
            window: None,
            flatten: None,
            sheet,
            beside: None,
        })
    }
}

/// The options of a command whose rows can be counted.
#[derive(clap::Args)]
#[group(id = "counting")]
pub struct CountableOptions {
    #[command(flatten)]
    options: Options,
    /// Print only the number of rows
    #[arg(long, conflicts_with = "format", help_heading = "Writing")]
    count: bool,
}

impl CountableOptions {
    /// As [`Options::open`].
    pub fn open(&self, inputs: &[&PathBuf]) -> Result<Output> {
        let mut output = self.options.open_stream(inputs, self.count)?;
        output.destination.outlive_reader();
        Ok(output)
    }
}

pub struct Output {
    destination: Destination,
    /// `None` for a count.
    pub format: Option<Format>,
    is_short: bool,
    picture: Option<Picture>,
    /// What the plot shows, if not everything.
    pub window: Option<Aabb>,
    flatten: Option<f64>,
    pub sheet: Sheet,
    /// A second file of rows, which waits to be put in its place together with this one.
    beside: Option<Ended>,
}

impl Output {
    /// Whether every row will go by on a terminal.
    pub fn is_scrolling(&self) -> bool {
        self.destination.is_terminal() && !self.is_short && self.format.is_some()
    }

    /// Opens a second file of rows, in the format of its extension.
    pub fn open_beside(&self, path: &Path, inputs: &[&PathBuf]) -> Result<Self> {
        let other = Options { format: None, output: Some(path.into()), plot: None }.open(inputs)?;
        let collides = |ours: &Destination| other.destination.collides_with(ours);
        ensure!(!collides(&self.destination), "{}: this would replace the output", path.display());
        let plot = self.picture.as_ref().map(Picture::destination);
        ensure!(!plot.is_some_and(collides), "{}: this would replace the plot", path.display());
        Ok(other)
    }

    /// A mesh is not made of rows. It is written here whole, before the rows begin.
    pub fn destination(&mut self) -> &mut Destination {
        self.show_writing();
        &mut self.destination
    }

    /// Rows that go to no file may reach the terminal, where a line of progress would tear them.
    fn show_writing(&self) {
        if self.destination.is_file() { progress::stage("writing") } else { progress::end() }
    }

    pub fn has_plot(&self) -> bool {
        self.picture.is_some()
    }

    /// The arcs that will be written as arcs.
    pub fn arcs(&self) -> Arcs {
        if self.flatten.is_some() {
            Arcs::None
        } else {
            self.format.map_or(Arcs::All, Format::arcs)
        }
    }

    /// The distance to which a command must flatten its areas, if any: the one that was `asked` for,
    /// or else a default, with a note, if the format lacks some of the arcs of `curves`. Arcs that
    /// are left in the rows, as in lines, are then flattened to it as they are written.
    pub fn flattening<'a>(
        &mut self,
        asked: Option<Tolerance>,
        curves: impl IntoIterator<Item = &'a Curve>,
    ) -> Option<Tolerance> {
        let tolerance = asked.or_else(|| {
            let distance = default_distance(self.arcs(), curves)?;
            let lacks = if self.arcs() == Arcs::None { "arcs" } else { "elliptical arcs" };
            remark(format_args!(
                "note: the format has no {lacks}, so this is --flatten {}",
                Number(distance)
            ));
            Tolerance::new(distance).ok()
        });
        self.flatten = tolerance.map(Tolerance::distance);
        tolerance
    }

    /// `files` are the one or two that the rows' curves are from.
    pub fn begin<'a>(self, layout: &'a Layout, files: &'a [Dataset]) -> Result<Rows<'a>> {
        self.begin_labelled(layout, files, Labels::of(files))
    }

    /// The same, for rows that name the features of only some of the files.
    pub fn begin_labelled<'a>(
        self,
        layout: &'a Layout,
        files: &'a [Dataset],
        labels: Labels<'a>,
    ) -> Result<Rows<'a>> {
        self.show_writing();
        let Self { destination, format, is_short, picture, window, flatten, sheet, beside } = self;
        let (crs, units) = (common_crs(files), files.iter().find_map(Dataset::units));
        let is_y_down = files.first().is_some_and(Dataset::is_y_down);
        let setting = Setting { layout, labels, crs, units, is_y_down, flatten, is_short, sheet };
        let name = destination.name();
        let sink = Sink::begin(format, destination, setting).with_context(|| name.clone())?;
        let plot = picture.map(|picture| Plot::new(picture, layout, files, window));
        let needs_cells = format.is_some_and(|format| !format.is_mesh()) || plot.is_some();
        Ok(Rows { name, sink, plot, tally: Tally::new(layout), needs_cells, beside })
    }
}

/// The system of the first file that has one. Nothing is reprojected, so a second gets a warning.
fn common_crs(files: &[Dataset]) -> Option<&Crs> {
    let systems: Vec<_> =
        files.iter().filter_map(|file| Some((file.name(), file.crs()?))).collect();
    if let [(first, ours), (second, theirs)] = systems[..]
        && ours.differs_from(theirs)
    {
        remark(format_args!(
            "warning: {first} is in {ours}, but {second} is in {theirs}; nothing is \
             reprojected, so the rows hold only if these are one system"
        ));
    }
    systems.first().map(|&(_, crs)| crs)
}

pub struct Rows<'a> {
    /// What errors call the destination.
    name: String,
    sink: Sink<'a>,
    plot: Option<Plot<'a>>,
    tally: Tally<'a>,
    /// If not, rows are only counted, and may come with no cells.
    pub needs_cells: bool,
    beside: Option<Ended>,
}

/// Files that are whole, but not yet in their places.
struct Ended {
    files: Vec<Destination>,
    /// The count of the rows, if they go to a file.
    summary: Option<String>,
}

impl Rows<'_> {
    /// Prints a row, and marks it on the plot.
    #[inline]
    pub fn write(&mut self, row: &Row<'_>) -> Result<()> {
        self.mark(row);
        self.print(row)
    }

    #[inline]
    pub fn print(&mut self, row: &Row<'_>) -> Result<()> {
        self.tally.add(row);
        self.sink.row(row).with_context(|| self.name.clone())
    }

    #[inline]
    pub fn mark(&mut self, row: &Row<'_>) {
        if let Some(plot) = &mut self.plot {
            plot.add(row);
        }
    }

    /// Puts the files in their places. Without it, none is left behind.
    pub fn finish(self) -> Result<()> {
        self.finish_with_sweep(|| None)
    }

    /// The same, with a search that a page may step through.
    pub fn finish_with_sweep<'s>(
        mut self,
        search: impl FnOnce() -> Option<Search<'s>>,
    ) -> Result<()> {
        let beside = self.beside.take();
        let (mut files, mut summaries) = (Vec::new(), Vec::new());
        for ended in [self.end(search)?].into_iter().chain(beside) {
            files.extend(ended.files);
            summaries.extend(ended.summary);
        }
        Destination::commit(files)?;
        // A person would otherwise not learn whether anything was found.
        if std::io::stderr().is_terminal() {
            summaries.iter().for_each(|summary| remark(format_args!("{summary}")));
        }
        Ok(())
    }

    /// Ends a second file. It is put in its place when the rows of `main` finish, or not at all.
    pub fn finish_beside(self, main: &mut Output) -> Result<()> {
        main.beside = Some(self.end(|| None)?);
        Ok(())
    }

    fn end<'s>(self, search: impl FnOnce() -> Option<Search<'s>>) -> Result<Ended> {
        let rows = self.sink.end().with_context(|| self.name.clone())?;
        let summary = rows.is_file().then(|| format!("{}: {}", self.name, self.tally.summary()));
        let mut files = vec![rows];
        if let Some(plot) = self.plot {
            progress::stage("drawing");
            files.push(plot.draw(search)?);
        }
        Ok(Ended { files, summary })
    }
}
