//! The languages, and how a judge builds and runs each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::run::{Limits, MEGABYTE};
use super::tokens::Syntax;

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

/// What a build is for. Only C and C++ differ in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    /// As on a judge.
    Judge,
    /// A generator, a validator or a checker: with testlib, this halves the time to compile.
    Helper,
    /// As quick to compile as can be.
    Unoptimised,
    /// It stops at the first undefined behaviour.
    Sanitized,
    /// The compiler says what it finds doubtful.
    Warnings,
}

pub(super) type Words = &'static [&'static str];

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
const PYTHON_SYNTAX_CHECK: &str = "\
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

    /// The time that judges allow this language where a problem allows `time`.
    pub(crate) fn time_allowed(self, time: Duration) -> Duration {
        match self {
            Self::Java | Self::Kotlin => 2 * time + Duration::from_secs(1),
            Self::Python | Self::JavaScript => 3 * time + Duration::from_secs(2),
            Self::C | Self::Cpp | Self::Go | Self::Rust => time,
        }
    }

    /// `limits` with this language's allowance of time, and of memory for its runtime.
    pub(crate) fn allowed(self, limits: Limits) -> Limits {
        let (factor, megabytes) = match self {
            Self::C | Self::Cpp => (1, 0),
            Self::Rust | Self::Go => (1, 16),
            Self::Java | Self::Kotlin | Self::JavaScript | Self::Python => (2, 64),
        };
        let memory = factor * limits.memory + megabytes * MEGABYTE;
        Limits { time: self.time_allowed(limits.time), memory, ..limits }
    }

    /// Whether it is C or C++.
    pub(crate) fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether the source itself is run.
    pub(super) fn is_interpreted(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    pub(crate) fn syntax(self) -> Syntax {
        match self {
            Self::C | Self::Cpp => Syntax::C,
            Self::Python => Syntax::Python,
            Self::Rust => Syntax::Rust,
            Self::Go | Self::Java | Self::JavaScript | Self::Kotlin => Syntax::Java,
        }
    }

    /// The names of the compiler, best first.
    pub(super) fn compilers(self) -> Words {
        LANGUAGES[self as usize].3
    }

    /// Judges offer several standards of a language. These are the flags to try in turn.
    pub(super) fn standards(self) -> Words {
        match self {
            Self::C => &["-std=gnu11", "-std=gnu2x", "-std=gnu99"],
            Self::Cpp => &["-std=gnu++17", "-std=gnu++20", "-std=gnu++2b", "-std=gnu++14"],
            Self::Rust => &["--edition=2021", "--edition=2024"],
            _ => &[""],
        }
    }

    /// The compiler's arguments for the file named `file`.
    pub(super) fn compilation(self, standard: &str, profile: Profile, file: &str) -> Vec<String> {
        let warns = profile == Profile::Warnings;
        let line = match self {
            Self::C | Self::Cpp => {
                format!("{} -o main {file} -lm", native_flags(standard, profile))
            }
            Self::Rust => {
                let quiet = if warns { "--error-format=short" } else { "-Awarnings" };
                format!("{standard} -O {quiet} --cfg ONLINE_JUDGE -o main {file}")
            }
            Self::Python => return ["-c", PYTHON_SYNTAX_CHECK, file].map(String::from).into(),
            Self::Go => format!("build -o main {file}"),
            Self::Java => {
                let quiet = if warns { "-Xlint:divzero,empty,fallthrough" } else { "-nowarn" };
                let quick = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Xss16m";
                format!("{quick} -encoding UTF-8 {quiet} -Xmaxerrs 9999 -cp . -d . {file}")
            }
            Self::JavaScript => format!("--check {file}"),
            Self::Kotlin => format!("-nowarn -include-runtime -d main.jar {file}"),
        };
        line.split_whitespace().map(String::from).collect()
    }
}

/// The flags for C and C++. A precompiled header must have had the same.
pub(super) fn native_flags(standard: &str, profile: Profile) -> String {
    let purpose = match profile {
        Profile::Judge => "-O2 -w",
        Profile::Helper => "-Og -w",
        Profile::Unoptimised => "-O0 -w",
        Profile::Sanitized => {
            "-O0 -w -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        }
        // Nearly every right solution would get the warnings that are turned off.
        Profile::Warnings => {
            "-O2 -c -Wall -Wextra -Wno-sign-compare -Wno-unused -Wno-unused-parameter \
             -Wno-unused-result -Wno-char-subscripts -Wno-unknown-pragmas \
             -Wno-missing-field-initializers"
        }
    };
    format!("{standard} {purpose} -DONLINE_JUDGE -DBOJ -pthread")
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
