//! Parses XML, after a scan for constructs that would cost the parser far more than the file's
//! size.
//!
//! The scan treats comments as markup too, so it can overestimate the cost, but never underestimate
//! it.

use super::batches::Batches;
use super::document::{Builder, Document};
use crate::data::Dataset;
use crate::error::{Result, ensure, limit, located};
use crate::input::{Encoding, Text};
use roxmltree::{Error, ParsingOptions};
use std::collections::{HashMap, HashSet};

/// The most bytes that entities may add to a file. The parser looks each reference up by a linear
/// search, so `LOOKUPS_PER_BYTE` steps of that search count as one byte.
const MAX_ENTITY_BYTES: usize = 16 << 20;
const LOOKUPS_PER_BYTE: usize = 16;
/// This is the parser's own limit.
const MAX_ENTITY_LEVELS: usize = 10;

/// An element's attributes are compared in pairs.
const MAX_ATTRIBUTES: usize = 1000;
/// Each element that declares a prefix copies all the others.
const MAX_PREFIXES: usize = 256;

/// The encoding that the XML declaration names. A declaration that can be read byte by byte is not
/// in UTF-16, whatever it says, and UTF-8 is what a file with none is in.
pub fn declared_encoding(bytes: &[u8], data: &mut Dataset) -> Option<Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml ")?.split(|&byte| byte == b'>').next()?;
    let value = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let name = value.split(|byte| b"\"'".contains(byte)).nth(1)?;
    Encoding::declared(name, data).filter(|encoding| !encoding.is_unicode())
}

/// An external entity or DTD is never fetched.
pub fn parse<'a>(text: &'a Text<'_>) -> Result<Document<'a>> {
    check_entities(text)?;
    check_attributes(text)?;
    check_prefixes(text)?;
    ensure!(
        text.body.len() < u32::MAX as usize,
        text.error_at(0, limit!("an SVG may have at most 4 GiB"))
    );
    in_batches(&text.body).map_or_else(|| as_a_whole(text), Ok)
}

fn tree_of(xml: &str) -> Result<roxmltree::Document<'_>, Error> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    roxmltree::Document::parse_with_options(xml, options)
}

/// `None` if the text is empty, or some batch is not sound XML.
fn in_batches(text: &str) -> Option<Document<'_>> {
    let mut builder = Builder::new(text);
    for batch in Batches::of(text) {
        builder.add(&tree_of(&batch.text).ok()?, batch.reopened, |place| batch.locate(place));
    }
    (!text.is_empty()).then(|| builder.finish())
}

/// This takes far more memory, but gives a fault its true cause and place.
fn as_a_whole<'a>(text: &'a Text<'_>) -> Result<Document<'a>> {
    let tree = tree_of(&text.body).map_err(|cause| match cause {
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode => {
            text.error_at(text.body.len(), "the file ends before its XML does")
        }
        _ => {
            let (line, column) = (cause.pos().row as usize, cause.pos().col as usize);
            located(text.name, line, column, format!("bad XML: {cause}"))
        }
    })?;
    let mut builder = Builder::new(&text.body);
    builder.add(&tree, 0, |place| place);
    Ok(builder.finish())
}

/// What follows each `mark`.
fn after_each<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(mark).map(|(start, _)| &text[start + mark.len()..])
}

/// The names in `&name;`.
fn references(text: &str) -> impl Iterator<Item = &str> {
    text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0))
}

/// The name and the value in what follows `<!ENTITY`.
fn declaration(rest: &str) -> Option<(&str, &str)> {
    let rest = rest.trim_ascii_start();
    let end = rest.find(|c: char| c.is_ascii_whitespace() || c == '<')?;
    let value = rest[end..].trim_ascii_start();
    let quote = value.chars().next().filter(|c| ['"', '\''].contains(c))?;
    Some((&rest[..end], value[1..].split_once(quote)?.0))
}

fn check_entities(text: &Text<'_>) -> Result<()> {
    let entities: Vec<_> = after_each(&text.body, "<!ENTITY").filter_map(declaration).collect();
    if entities.is_empty() {
        return Ok(());
    }
    // Each round follows the references one level deeper.
    let mut sizes = HashMap::<&str, usize>::new();
    for _ in 0..MAX_ENTITY_LEVELS {
        for &(name, value) in &entities {
            let inner = references(value).filter_map(|inner| sizes.get(inner).copied());
            let size =
                inner.fold(value.len() + entities.len() / LOOKUPS_PER_BYTE, usize::saturating_add);
            sizes.entry(name).and_modify(|known| *known = size.max(*known)).or_insert(size);
        }
    }
    let mut total = 0usize;
    for name in references(&text.body) {
        total = total.saturating_add(sizes.get(name).copied().unwrap_or(0));
        let limit = MAX_ENTITY_BYTES >> 20;
        ensure!(
            total <= MAX_ENTITY_BYTES,
            text.error(name, limit!("entities may expand to at most {limit} MiB"))
        );
    }
    Ok(())
}

fn check_attributes(text: &Text<'_>) -> Result<()> {
    let is_element = |tag: &&str| !tag.starts_with(['!', '?']);
    for tag in text.body.split('<').filter(|tag| tag.len() > MAX_ATTRIBUTES).filter(is_element) {
        let (mut rest, mut count) = (tag, 0);
        while let Some(start) =
            rest.find(['"', '\'', '>']).filter(|&start| !rest[start..].starts_with('>'))
        {
            rest = rest[start + 1..].split_once(&rest[start..=start]).map_or("", |(_, rest)| rest);
            count += 1;
        }
        ensure!(
            count <= MAX_ATTRIBUTES,
            text.error(tag, limit!("an element may have at most {MAX_ATTRIBUTES} attributes"))
        );
    }
    Ok(())
}

fn check_prefixes(text: &Text<'_>) -> Result<()> {
    let mut prefixes = HashSet::new();
    for rest in after_each(&text.body, "xmlns:") {
        prefixes
            .insert(rest.split(|c: char| c.is_ascii_whitespace() || c == '=' || c == ':').next());
        ensure!(
            prefixes.len() <= MAX_PREFIXES,
            text.error(
                rest,
                limit!("a file may declare at most {MAX_PREFIXES} prefixes of namespaces")
            )
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_give_the_elements_that_the_parser_finds_in_the_whole() {
        let part = "<g id='a>b' q:r=\"/>\"\n><!-- <g> --><?p <g> ?><q:g xmlns='u' d='1\n2'>&e;<![CDATA[<g>]]>\
                    <style>a<b/>b</style><b v='&v;&#65;' w='\t'/></q:g ></g>";
        let body = format!(
            "<?xml version='1.0'?><!DOCTYPE svg [<!-- ' --><!ENTITY e \"<i n='1'><j/></i>\"><!ENTITY v ']>'>]>\
             <svg xmlns:q='q'>{}</svg><!-- end -->",
            (0..3000).map(|count| part.to_owned() + &" ".repeat(count % 97)).collect::<String>()
        );
        assert!(Batches::of(&body).any(|batch| batch.reopened > 2));
        let (ours, whole) = (in_batches(&body).unwrap(), tree_of(&body).unwrap());
        let theirs: Vec<_> = whole.descendants().filter(roxmltree::Node::is_element).collect();
        assert_eq!(ours.elements().count(), theirs.len());
        for (ours, node) in ours.elements().zip(&theirs) {
            let name = node.tag_name();
            assert_eq!(
                (ours.namespace(), ours.name(), ours.start()),
                (name.namespace(), name.name(), node.range().start)
            );
            assert!(ours.parent().map(|it| theirs[it.id()]) == node.parent_element());
            assert!(
                ours.previous_sibling().map(|it| theirs[it.id()]) == node.prev_sibling_element()
            );
            assert!(
                ours.children()
                    .map(|it| theirs[it.id()])
                    .eq(node.children().filter(|it| it.is_element()))
            );
            let values = ours
                .attributes()
                .map(|(space, name, value)| (space, name, value.replace('\n', " ")));
            assert!(values.eq(node.attributes().map(|it| (
                it.namespace(),
                it.name(),
                it.value().into()
            ))));
            assert_eq!(ours.sheet(), node.has_tag_name("style").then_some("ab"));
        }
    }
}
