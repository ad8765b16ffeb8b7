use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use tercet_io::{Input, Part, read_to_string};

#[track_caller]
fn assert_reads_back(encoding: &'static Encoding, text: &str) {
    let input = Input::from_bytes("t", encoding.encode(text).0);
    assert_eq!(read_to_string(&input, 999).unwrap(), format!("{text}\n"));
    assert!(input.notes(Part::plain)[0].ends_with("if names look wrong, give <encoding>"));
}

#[test]
fn a_list_of_names_tells_its_encoding() {
    for (encoding, names) in [
        (SHIFT_JIS, "東京 大阪駅前 さいたま 札幌"),
        (GBK, "北京 上海 广州 深圳大学"),
        (BIG5, "台北 高雄 新竹 基隆港"),
        (WINDOWS_1251, "Москва Казань Тверь Омск"),
        (KOI8_R, "Москва Казань Тверь Омск"),
        (EUC_KR, "서울 부산 대구 강남역"),
    ] {
        let rows: Vec<String> = names.split(' ').map(|name| format!("{name},1,2")).collect();
        assert_reads_back(encoding, &format!("name,x,y\n{}", rows.join("\n")));
    }
}

#[test]
fn one_western_word_is_enough() {
    for text in
        ["AÇÃO", "Café", "Äpfel", "Größe", "4\u{A0}2", "Genève", "Tromsø", "Forlì", "A Coruña"]
    {
        assert_reads_back(WINDOWS_1252, text);
    }
}

#[test]
fn a_korean_title_is_enough() {
    assert_reads_back(EUC_KR, "예제 입력 1");
}

#[test]
fn damaged_utf8_is_refused_and_not_taken_for_another_encoding() {
    let bytes = ["서울\n부산\n".as_bytes(), b"Caf\xE9\n"].concat();
    let error = read_to_string(&Input::from_bytes("t", bytes), 999).unwrap_err();
    assert!(error.to_string().starts_with("t, line 3: this is not UTF-8"));
}
