//! What `player check` finds in a game's Luau without running it: every syntax error, and names that lead
//! nowhere.

mod globals;
mod literals;
#[allow(unsafe_code, reason = "Luau's parser is C++")]
mod outline;

use marquee_content::{DataFormat, Files, GamePath, Library, Problem};

use self::literals::Names;
use self::outline::{Fact, Kind, outline};

#[derive(Default)]
pub struct Findings {
    /// The syntax errors that follow each file's first.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// Checks every Luau file. Each list is sorted.
pub fn lint(files: &Files, library: &Library) -> Findings {
    let sources = files.paths().filter(|path| path.role().is_some());
    let outlines: Vec<_> = sources
        .filter_map(|path| Some((path, outline(&files.read_text(path).ok()?))))
        .collect();

    let names = Names::new(files, library, outlines.iter().flat_map(|(_, facts)| facts));
    let mut findings = Findings::default();

    for (path, facts) in &outlines {
        findings.errors.extend(later_syntax_errors(path, facts));
        findings.warnings.extend(globals::check(path, facts));

        // Tests write files of their own, and make mistakes on purpose.
        if !path.is_for_tests() {
            findings.warnings.extend(facts.iter().filter_map(|fact| {
                Some(Problem::new(
                    path,
                    fact.line,
                    names.check(path, fact).err()?,
                ))
            }));
        }
    }

    // Only a script knows whether such a file is meant to be parsed, so it is no error.
    let data_files = files
        .paths()
        .filter(|path| !path.is_source() && !path.is_for_tests());
    findings
        .warnings
        .extend(data_files.filter_map(|path| DataFormat::of(path)?.read(path, files).err()));

    findings.warnings.sort();
    findings.warnings.dedup();
    findings
}

/// One slip often makes several errors, so each line gives only its first.
fn later_syntax_errors(path: &GamePath, facts: &[Fact]) -> Vec<Problem> {
    let errors = facts.iter().filter(|fact| fact.kind == Kind::SyntaxError);
    let mut lines = std::collections::HashSet::new();

    errors
        .filter(|error| lines.insert(error.line))
        .skip(1)
        .map(|error| Problem::new(path, error.line, &error.text))
        .collect()
}
