//! Compares another kernel's answers with the exact ones.

use super::explain::explain;
use super::query::{Answer, Query, Solid};
use crate::commands::Outcome;
use crate::read;
use crate::terminal::remark;
use crate::text::Number;
use crate::write::print;
use anyhow::{Result, ensure};
use std::path::Path;
use toleft::audit::ulps;
use toleft::{Convex, Point3, Sign};
use toleft_io::internal::{LineReader, Words, is_dash};

const RELATIONS: [&str; 6] = ["disjoint", "touching", "overlapping", "contains", "within", "equal"];

/// The lines of a file that are neither blank nor comments, each after its number.
struct Lines {
    name: String,
    lines: Vec<(usize, String)>,
}

impl Lines {
    fn read(path: &Path) -> Result<Self> {
        let source = LineReader::open(path)?;
        let (name, mut lines) = (source.name().to_owned(), Vec::new());
        read::for_each_line(source, |words| {
            let (number, text) = words.line();
            lines.push((number, text.into()));
            Ok(())
        })?;
        Ok(Self { name, lines })
    }

    fn words(&self) -> impl Iterator<Item = Words<'_>> {
        self.lines.iter().map(|(number, text)| Words::new(&self.name, *number, text))
    }
}

pub fn compare(queries: &Path, answers: &Path, allowed_ulps: u64) -> Result<Outcome> {
    ensure!(
        !(is_dash(queries) && is_dash(answers)),
        "standard input can be only one of the queries and the answers"
    );
    let (queries, answers) = (Lines::read(queries)?, Lines::read(answers)?);
    let count = queries.lines.len();
    ensure!(
        answers.lines.len() == count,
        "{}: the number of answers is {}, but that of queries in {} is {count}; each query needs \
         one line, and blank lines and comments do not count",
        answers.name,
        answers.lines.len(),
        queries.name
    );
    let mut differences = Vec::new();
    for (mut asked, mut answered) in queries.words().zip(answers.words()) {
        let query = Query::read(&mut asked)?;
        let exact = query.answer();
        let given = read_like(&exact, &mut answered)?;
        let ((number, text), (_, as_given)) = (asked.line(), answered.line());
        let error = error_in_ulps(&exact, &given, text);
        let is_allowed = error.is_some_and(|error| error <= allowed_ulps as f64);
        if given != exact && !is_allowed && !is_as_close(&query, &given) {
            differences.push(format!(
                "{}:{number}: {}\n  given: {}{}\n  exact: {exact}\n  why: {}\n",
                queries.name,
                text.split_whitespace().collect::<Vec<_>>().join(" "),
                as_given.split_whitespace().collect::<Vec<_>>().join(" "),
                error.map_or(String::new(), |error| format!(" (ulps: {})", Number(error))),
                explain(&query, &given)
            ));
        }
    }
    print(&differences.concat())?;
    remark(format_args!("wrong answers: {} of {count}", differences.len()));
    Ok(Outcome::of_faults(differences.len()))
}

/// An answer of the same sort as `exact`.
fn read_like(exact: &Answer, words: &mut Words<'_>) -> Result<Answer> {
    let text = words.line().1.trim().to_lowercase();
    let (answer, expected) = match exact {
        Answer::Sign(_) => (sign_of(&text).map(Answer::Sign), "a sign, or a determinant's value"),
        Answer::Relation(_) => (
            RELATIONS.into_iter().find(|&name| name == text).map(Answer::Relation),
            "disjoint, touching, overlapping, contains, within or equal",
        ),
        Answer::Truth(_) => match text.as_str() {
            "true" | "1" => (Some(Answer::Truth(true)), ""),
            "false" | "0" => (Some(Answer::Truth(false)), ""),
            _ => (None, "true or false"),
        },
        Answer::Numbers(exact) => {
            let numbers = text.split_whitespace().map(|word| word.parse().ok());
            let numbers = numbers.collect::<Option<Vec<f64>>>();
            let expected = if exact.len() == 1 { "one number" } else { "x y z" };
            (numbers.filter(|numbers| numbers.len() == exact.len()).map(Answer::Numbers), expected)
        }
    };
    words.expect("answer");
    let found = format!("{:.40}", words.line().1.trim());
    answer.ok_or_else(|| words.error(format!("expected {expected}, but found {found:?}")).into())
}

/// Of a decimal or a fraction. It goes by the digits, since an exact 1e-400 would be read as 0.
fn sign_of(text: &str) -> Option<Option<Sign>> {
    let decimal = |text: &str| {
        let value: f64 = text.parse().ok()?;
        let is_zero = !text.split('e').next()?.contains(|c| !"+-.0".contains(c));
        let sign = if value.is_sign_negative() { Sign::Negative } else { Sign::Positive };
        Some((!value.is_nan()).then_some(if is_zero { Sign::Zero } else { sign }))
    };
    let Some((above, below)) = text.split_once('/') else { return decimal(text) };
    let below = decimal(below)?.filter(|&sign| sign != Sign::Zero)?;
    Some(decimal(above)?.map(|above| above * below))
}

/// The scale is the largest number in the query.
fn error_in_ulps(exact: &Answer, given: &Answer, query: &str) -> Option<f64> {
    let (Answer::Numbers(exact), Answer::Numbers(given)) = (exact, given) else { return None };
    let numbers = query.split_whitespace().filter_map(|word| word.parse().ok());
    let scale = numbers.map(f64::abs).fold(0.0, f64::max);
    exact.iter().zip(given).map(|(&exact, &given)| ulps(exact, given, scale)).reduce(f64::max)
}

/// Parallel or overlapping solids have many closest points, and a kernel may pick another.
fn is_as_close(query: &Query, given: &Answer) -> bool {
    let (Query::Closest([first, second]), Answer::Numbers(given)) = (query, given) else {
        return false;
    };
    let given = Point3::new(given[0], given[1], given[2]);
    let nearest = |solid: &Solid, point: Option<Point3>| solid.closest_point(point?);
    first.contains(given)
        && second.distance(&given) == first.distance(second)
        && nearest(first, nearest(second, Some(given))) == Some(given)
}
