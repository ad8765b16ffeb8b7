//! Finds the names that `javac` and `java` must be given, whatever the source file is called.

use super::tokens::{Syntax, is_in_a_word, tokens};

/// The names in one Java source.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// What the file must be called, without `.java`.
    pub file: String,
    /// The class that has `main`, as `java` wants it: `package.Outer$Inner`.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens: Vec<&str> = tokens(source, Syntax::Java).iter().map(|token| token.text).collect();
    let (mut package, mut public_class, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the class that it opened, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let after_dot = index > 0 && tokens[index - 1] == ".";
        match (token, &tokens[index + 1..]) {
            ("package", rest) if open.is_empty() && package.is_empty() => {
                let is_in_a_name =
                    |part: &&str| part.chars().all(|mark| mark == '.' || is_in_a_word(mark));
                package = rest.iter().copied().take_while(is_in_a_name).collect();
                package.push('.');
            }
            ("public", _) if open.is_empty() => is_public = true,
            ("class" | "interface" | "enum" | "record", [name, ..])
                if !after_dot && name.chars().all(is_in_a_word) =>
            {
                declared = Some(*name);
                if std::mem::take(&mut is_public) {
                    public_class = declared;
                }
            }
            ("void", ["main", "(", ..]) => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ("{", _) => open.push(declared.take()),
            ("}", _) => drop(open.pop()),
            _ => {}
        }
    }
    let file = public_class.unwrap_or("Main");
    mains.retain(|class| !class.is_empty());
    let main = mains.iter().find(|&class| class == file).or(mains.first());
    Names { file: file.to_owned(), main_class: package + main.map_or(file, String::as_str) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_under_any_name() {
        let main = "public static void main(String[] a) {}";
        for (source, file, main_class) in [
            (format!("class Node {{}} class Solution {{ {main} }}"), "Main", "Solution"),
            (format!("package a.b; public final class 섬 {{ {main} }}"), "섬", "a.b.섬"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            (format!("class B {{ {main} }} public class A {{ {main} }}"), "A", "A"),
            (format!("// public class X {{\n/* }} */ public class A {{ {main} }}"), "A", "A"),
            (format!(r#"class A {{ char c = '}}'; String s = "\"}}"; {main} }}"#), "Main", "A"),
            (format!("class A {{ Object o = A.class; {{ }} {main} }}"), "Main", "A"),
            (format!("package a-b; class A {{ {main} }}"), "Main", "a.A"),
            (format!("package @a; class A {{ {main} }}"), "Main", ".A"),
            ("void main() { \"unclosed\\".to_owned(), "Main", "Main"),
        ] {
            let expected = Names { file: file.into(), main_class: main_class.into() };
            assert_eq!(names(&source), expected, "{source}");
        }
    }
}
