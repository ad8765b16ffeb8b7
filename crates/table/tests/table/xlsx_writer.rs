use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

/// A workbook whose sheets are named S1, S2… and hold the given `<c>` elements. Style 1 is a time.
pub fn workbook(sheets: &[&str]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (number, cells) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="S{number}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{RELATIONS}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        add(
            &format!("xl/worksheets/{number}.xml"),
            format!("<worksheet ><sheetData><row>{cells}</row></sheetData></worksheet>"),
        );
    }
    add("[Content_Types].xml", "<Types/>".into());
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>"#),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/></cellXfs></styleSheet>"#
            .into(),
    );
    archive.finish().unwrap().into_inner()
}
