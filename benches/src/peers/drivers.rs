//! Compiles the C++ programs in `peers/` on first use, and runs them.

use crate::race::{Run, Side};
use crate::report::Report;
use anyhow::{Context, Result, ensure};
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// A driver that takes more seconds than this is not run again.
const PATIENCE: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Driver {
    CgalSegments,
    CgalCircles,
    CgalMesh,
    GeosSegments,
    GeosMaps,
}

/// The program of each driver that has been asked for, if it compiled.
#[derive(Default)]
pub struct Drivers(RefCell<HashMap<Driver, Option<PathBuf>>>);

impl Drivers {
    pub fn side<'a>(
        &self,
        driver: Driver,
        job: &'a str,
        input: &'a [f64],
        report: &Report,
    ) -> Option<Side<'a>> {
        let compile = || {
            let name = driver.name();
            let (note, program) = match driver.compile() {
                Ok((library, program)) => (format!("`{name}` uses {library}."), Some(program)),
                Err(error) => (format!("`{name}` was skipped: {error:#}"), None),
            };
            report.note(note);
            program
        };
        let program = self.0.borrow_mut().entry(driver).or_insert_with(compile).clone()?;
        Some(Side::measuring(move || run(&program, job, input)).once_if_over(PATIENCE))
    }
}

impl Driver {
    fn name(self) -> &'static str {
        match self {
            Self::CgalSegments => "cgal_segments",
            Self::CgalCircles => "cgal_circles",
            Self::CgalMesh => "cgal_mesh",
            Self::GeosSegments => "geos_segments",
            Self::GeosMaps => "geos_maps",
        }
    }

    /// The library's name and version, and the compiler's flags for it.
    fn library(self) -> Result<(String, String)> {
        let geos = |flag| answer(Command::new("geos-config").arg(flag), &[]);
        let link = match self {
            Self::GeosMaps => geos("--clibs")?,
            Self::GeosSegments => geos("--cclibs")?,
            _ => {
                let source = b"#include <CGAL/version.h>\nCGAL_VERSION\n";
                let text = answer(compiler().args(["-E", "-P", "-xc++", "-"]), source)?;
                let version = text.lines().last().unwrap_or_default();
                return Ok((format!("CGAL {version}"), "-frounding-math -lmpfr -lgmp".into()));
            }
        };
        // The loader must find the same GEOS as the linker.
        let folders = link.split_whitespace().filter_map(|flag| flag.strip_prefix("-L"));
        let search: String = folders.map(|folder| format!(" -Wl,-rpath,{folder}")).collect();
        Ok((
            format!("GEOS {}", geos("--version")?),
            format!("{} {link}{search}", geos("--cflags")?),
        ))
    }

    /// The library's name and version, and the program.
    fn compile(self) -> Result<(String, PathBuf)> {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers");
        let source = sources.join(self.name()).with_extension("cpp");
        let (library, flags) = self.library()?;
        let mut command = compiler();
        command.args(["-std=c++17", "-O3", "-DNDEBUG"]);

        let mut recipe = DefaultHasher::new();
        let texts = [std::fs::read(&source)?, std::fs::read(sources.join("driver.h"))?];
        (texts, format!("{command:?}"), &library, &flags).hash(&mut recipe);
        let this_program = std::env::current_exe()?;
        let folder = this_program.ancestors().nth(2).context("no target directory")?.join("peers");
        let program = folder.join(format!("{}-{:016x}", self.name(), recipe.finish()));
        if !program.exists() {
            eprintln!("compiling {}", self.name());
            std::fs::create_dir_all(&folder)?;
            // An interrupted compiler must not leave what passes for a program.
            let draft = program.with_extension("draft");
            answer(command.arg(source).arg("-o").arg(&draft).args(flags.split_whitespace()), &[])?;
            std::fs::rename(draft, &program)?;
        }
        Ok((library, program))
    }
}

fn compiler() -> Command {
    Command::new(std::env::var_os("CXX").unwrap_or_else(|| "c++".into()))
}

fn run(program: &Path, job: &str, input: &[f64]) -> Result<Run> {
    let bytes: Vec<_> = input.iter().flat_map(|number| number.to_ne_bytes()).collect();
    let said = answer(Command::new(program).arg(job), &bytes)?;
    let (count, seconds) = said.split_once(' ').context("it gave no answer")?;
    Ok(Run { count: count.parse()?, seconds: seconds.parse()?, peak_bytes: 0 })
}

/// What `command` prints, once it has read all of `input`.
fn answer(command: &mut Command, input: &[u8]) -> Result<String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child =
        command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let written = child.stdin.take().expect("it is piped").write_all(input);
    let Output { status, stdout, stderr } = child.wait_with_output()?;
    let complaints = String::from_utf8_lossy(&stderr);
    let cause =
        complaints.lines().find(|line| line.contains("error")).or(complaints.lines().next());
    ensure!(status.success(), "{}", cause.map_or_else(|| status.to_string(), String::from));
    written?;
    Ok(String::from_utf8_lossy(&stdout).trim().into())
}
