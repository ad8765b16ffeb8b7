use tercet_io::{Input, Part, TextOptions};

use crate::grid::values_of;
use crate::table::rows_of;
use crate::xlsx_writer::workbook;

#[test]
fn cells_read_as_the_sheet_shows_them() {
    let cells = r#"<c r="B2" t="inlineStr"><is><t>Mill, "Old"</t></is></c><c r="C2"><v>0.30000000000000004</v></c>
        <c r="B3" t="b"><v>1</v></c><c r="D3" s="1"><v>0.0625</v></c>"#;
    let input = Input::from_bytes("w.xlsx", workbook(&[cells]));
    assert_eq!(rows_of(&input).unwrap(), ["Mill, \"Old\"|0.3", "true||1:30:00"]);
}

#[test]
fn a_sparse_sheet_is_a_full_grid() {
    let cells = r#"<c r="A1"><v>1</v></c><c r="C3"><v>1</v></c><c r="A4"><v>1</v></c>"#;
    assert_eq!(
        values_of(&Input::from_bytes("w", workbook(&[cells]))).unwrap(),
        "1 _ _/_ _ _/_ _ 1/1 _ _"
    );
}

#[test]
fn the_first_sheet_is_read_with_a_note_unless_one_is_named() {
    let input = Input::from_bytes(
        "w",
        workbook(&[r#"<c r="A1"><v>1</v></c>"#, r#"<c r="A1"><v>2</v></c>"#]),
    );
    assert_eq!(rows_of(&input).unwrap(), ["1"]);
    assert!(input.notes(Part::plain)[0].contains("<sheet>"));
    let named = |name: &str| {
        input
            .clone()
            .with_text_options(TextOptions { sheet: Some(name.into()), ..TextOptions::default() })
    };
    assert_eq!(rows_of(&named("s2")).unwrap(), ["2"]);
    assert!(
        rows_of(&named("S3")).unwrap_err().to_string().contains("its sheets are \"S1\", \"S2\"")
    );
}

#[test]
fn a_cut_or_foreign_workbook_is_refused_by_name() {
    let whole = workbook(&[r#"<c r="A1"><v>1</v></c>"#]);
    let message = |bytes: &[u8]| rows_of(&Input::from_bytes("w", bytes)).unwrap_err().to_string();
    assert!(message(&whole[..whole.len() / 2]).contains("damaged or cut short"));
    assert!(message(b"\xD0\xCF\x11\xE0....").contains(".xls"));
}

#[test]
fn a_merged_cell_stands_wherever_it_shows_but_a_title_once() {
    let input = Input::from_bytes("w", &include_bytes!("../files/merged.xlsx")[..]);
    assert_eq!(rows_of(&input).unwrap(), ["Trips", "A|B|1", "A|C|2", "7|7|3"]);
}

#[test]
fn a_formula_that_was_never_computed_is_refused() {
    let empty = &include_bytes!("../files/formula-empty.xlsx")[..];
    for bytes in [empty, include_bytes!("../files/formula-zero.xlsx")] {
        let message = values_of(&Input::from_bytes("w", bytes)).unwrap_err().to_string();
        assert!(message.starts_with("w, line 2, column 2: this formula has never"), "{message}");
    }
    let computed = workbook(&[r#"<c r="A1"><f>1+2</f><v>3</v></c>"#]);
    assert_eq!(values_of(&Input::from_bytes("w", computed)).unwrap(), "3");
}
