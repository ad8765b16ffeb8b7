//! Finds the names that `javac` and `java` must be given, whatever the source file is called.

/// The names in one Java source.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// What the file must be called, without `.java`.
    pub file: String,
    /// The class that has `main`, as `java` wants it: `package.Outer$Inner`.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public_class, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the class that it opened, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let after_dot = index > 0 && tokens[index - 1] == ".";
        match (token, &tokens[index + 1..]) {
            ("package", rest) if open.is_empty() && package.is_empty() => {
                let is_in_a_name = |part: &&str| *part == "." || part.starts_with(is_in_a_word);
                package = rest.iter().copied().take_while(is_in_a_name).collect();
                package.push('.');
            }
            ("public", _) if open.is_empty() => is_public = true,
            ("class" | "interface" | "enum" | "record", [name, ..])
                if !after_dot && name.starts_with(is_in_a_word) =>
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

/// The words and marks of `source`, without its comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = ignored_length(rest).unwrap_or_else(|| {
            let word = rest.find(|next| !is_in_a_word(next)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            tokens.push(&rest[..length]);
            length
        });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment or literal that `text` starts with.
fn ignored_length(text: &str) -> Option<usize> {
    const FENCES: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (opening, closing) = FENCES.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let (bytes, mut at) = (text.as_bytes(), opening.len());
    while at < bytes.len() && !bytes[at..].starts_with(closing.as_bytes()) {
        let is_escape = bytes[at] == b'\\' && opening == closing;
        at += if is_escape { 2 } else { 1 };
    }
    Some(text.len().min(at + closing.len()))
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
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
