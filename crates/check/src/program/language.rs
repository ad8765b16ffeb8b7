//! The languages, and how a judge builds and runs each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

/// A language that can be checked from its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

type Words = &'static [&'static str];

/// Each language, in the order of [`Language`]: its name, its extensions and its compilers.
const LANGUAGES: [(Language, &str, Words, Words); 8] = [
    (Language::C, "C", &["c"], &["gcc", "clang", "cc"]),
    (Language::Cpp, "C++", &["cpp", "cc", "cxx", "c++", "C"], &["g++", "clang++", "c++"]),
    (Language::Go, "Go", &["go"], &["go"]),
    (Language::Java, "Java", &["java"], &["javac"]),
    (Language::JavaScript, "JavaScript", &["js", "cjs", "mjs"], &["node", "nodejs"]),
    (Language::Kotlin, "Kotlin", &["kt"], &["kotlinc"]),
    (Language::Python, "Python", &["py"], &["python3", "python", "pypy3"]),
    (Language::Rust, "Rust", &["rs"], &["rustc"]),
];

/// A small young generation keeps garbage from counting as memory in use.
pub(super) const JVM_FLAGS: &str = "-Xss32m -Xms32m -Xmn16m -XX:+UseSerialGC -XX:-UsePerfData \
                                    -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1";

/// Checks the syntax, and prints the interpreter's path: a version manager's stand-in for it can
/// take longer to start than a case takes to run.
pub(super) const PYTHON_SYNTAX_CHECK: &str = "\
import py_compile, sys
try: py_compile.compile(sys.argv[1], 'Main.pyc', doraise=True)
except py_compile.PyCompileError as error: sys.exit(error.msg)
print(sys.executable)";

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let find = |extension| LANGUAGES.iter().find(|(_, _, known, _)| known.contains(&extension));
        let lower_case = extension.to_lowercase();
        find(extension).or(find(&lower_case)).map(|&(language, ..)| language)
    }

    /// The language whose interpreter or source file a word of `command` names.
    pub(super) fn of_command(command: &[impl AsRef<OsStr>]) -> Option<Self> {
        let words: Vec<_> = command.iter().map(|word| word.as_ref().to_string_lossy()).collect();
        words.iter().flat_map(|word| word.split_whitespace()).map(Path::new).find_map(|word| {
            let name = word.file_name()?.to_str()?;
            match name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.') {
                "python" | "pypy" => Some(Self::Python),
                "java" => Some(Self::Java),
                "kotlin" => Some(Self::Kotlin),
                "node" | "nodejs" | "deno" | "bun" => Some(Self::JavaScript),
                _ => Self::of_file(word),
            }
        })
    }

    /// The usual extension of each language, for a message.
    pub fn extensions() -> String {
        LANGUAGES.map(|(_, _, known, _)| format!(".{}", known[0])).join(", ")
    }

    /// The name for messages.
    pub fn name(self) -> &'static str {
        LANGUAGES[self as usize].1
    }

    /// The time that judges allow this language where a puzzle allows `time`.
    pub fn allowance(self, time: Duration) -> Duration {
        match self {
            Self::Java | Self::Kotlin => 2 * time + Duration::from_secs(1),
            Self::Python | Self::JavaScript => 3 * time + Duration::from_secs(2),
            Self::C | Self::Cpp | Self::Go | Self::Rust => time,
        }
    }

    /// The names of the compiler, best first.
    pub(super) fn compilers(self) -> Words {
        LANGUAGES[self as usize].3
    }

    /// The compiler's arguments for the file named `file`. Judges offer several standards of a
    /// language, so there may be several lists, to try in turn.
    pub(super) fn compilations(self, file: &str) -> Vec<Vec<String>> {
        let split = |line: String| line.split(' ').map(String::from).collect();
        let each = |standards: &[&str], rest: &str| {
            standards.iter().map(|standard| split(format!("{standard} {rest}"))).collect()
        };
        let native = format!("-O2 -w -DONLINE_JUDGE -o main {file} -lm -pthread");
        let only = match self {
            Self::C => return each(&["-std=gnu11", "-std=gnu2x"], &native),
            Self::Cpp => return each(&["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"], &native),
            Self::Rust => {
                let rest = format!("-O -Awarnings --cfg ONLINE_JUDGE -o main {file}");
                return each(&["--edition=2021", "--edition=2024"], &rest);
            }
            Self::Python => {
                return vec![["-c", PYTHON_SYNTAX_CHECK, file].map(String::from).into()];
            }
            Self::Go => format!("build -o main {file}"),
            Self::Java => {
                format!("-J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -cp . -d . {file}")
            }
            Self::JavaScript => format!("--check {file}"),
            Self::Kotlin => format!("-nowarn -include-runtime -d main.jar {file}"),
        };
        vec![split(only)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_languages() {
        assert_eq!(LANGUAGES.map(|(language, ..)| language as usize), [0, 1, 2, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn a_command_tells_its_language() {
        assert_eq!(Language::of_command(&["/usr/bin/python3.11", "a"]), Some(Language::Python));
        assert_eq!(Language::of_command(&["sh", "-c", "cd x; java Main"]), Some(Language::Java));
        assert_eq!(Language::of_command(&["./solve.JS"]), Some(Language::JavaScript));
        assert_eq!(Language::of_command(&["./a.out"]), None);
    }
}
