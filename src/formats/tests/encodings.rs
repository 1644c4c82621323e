//! A record is decoded as it declares, or as the player says. Nothing is guessed.

use super::*;

/// Black's name, and the number of moves.
fn name(bytes: &[u8], label: &str) -> (String, usize) {
    let study = decoded(bytes, label).unwrap().study;
    (study.about.players[0].clone(), study.move_count())
}

#[test]
fn a_file_is_decoded_as_it_declares_unless_it_is_utf8() {
    // The second byte of each of these characters is a backslash.
    assert_eq!(
        name(b"(;PB[\x95\x5c]CA[Shift_JIS];B[hh];W[ig])", ""),
        ("表".into(), 2)
    );
    assert_eq!(
        name(b"(;CA[gb2312]PB[\xd5\x5c];B[hh];W[ig])", "big5"),
        ("誠".into(), 2)
    );
    assert_eq!(
        name("(;CA[gb2312]PB[张三];B[hh])".as_bytes(), ""),
        ("张三".into(), 1)
    );
    assert_eq!(name(b"{[C5][\xd5\xc5][b][];B(H,8)}", ""), ("张".into(), 1));
    for quote in ["\"", "'"] {
        let xml = [
            format!("<?xml version='1.0' encoding={quote}windows-1251{quote}?><database><players>").as_bytes(),
            b"<player id='1' name='\xc8\xe2\xe0\xed'/></players><game black='1'><move>h8</move></game></database>",
        ]
        .concat();
        assert_eq!(name(&xml, ""), ("Иван".into(), 1));
    }
}

#[test]
fn each_game_of_an_sgf_file_has_its_own_encoding() {
    let bytes = b"(;CA[gbk]PB[\xd5\xc5];B[hh])(;CA[sjis]PB[\x95\x5c];B[hh])(;PB[\xc3\xa9])(;CA[big5]PB[\xb1\x69])";
    let games = Collection::new(bytes.into(), Choices::default()).unwrap();
    let names = (0..games.count()).map(|index| games.title(index).players[0].clone());
    assert_eq!(Vec::from_iter(names), ["张", "表", "é", "張"]);
}

#[test]
fn an_unknown_encoding_is_refused_wherever_it_could_change_a_move_or_the_result() {
    let swallows_a_move = b"(;B[hh]C[\x95\x5c];W[ig];B[aa])";
    let has_a_result = b"(;RE[\xb0\xd7\xca\xa4];B[hh])";
    for bytes in [&swallows_a_move[..], has_a_result, b"h8 \x82\x88\x82\x58"] {
        assert_eq!(decoded(bytes, ""), Err(Cause::NeedsEncoding.into()));
    }
    assert_eq!(name(swallows_a_move, "shift_jis").1, 3);
    let line = decoded(has_a_result, "gbk").unwrap().study.main_line();
    assert_eq!(line.outcome(), Some(Outcome::Win(Mark::O)));
}

#[test]
fn no_copy_is_written_with_replaced_characters() {
    let bytes = b"(;PB[\xd5\xc5];B[hh])";
    let damaged = decoded(bytes, "").unwrap();
    assert_eq!(damaged.warnings, [Warning::LostCharacters]);
    for format in [Format::Sgf, Format::Psq, Format::Noughts] {
        assert_eq!(
            write(&damaged, format, RowsFrom::Top),
            Err(Cause::NeedsEncoding)
        );
    }
    assert_eq!(
        write(&damaged, Format::Moves, RowsFrom::Top).unwrap(),
        "h8\n"
    );
    assert!(as_sgf(&decoded(bytes, "gbk").unwrap()).contains("PB[张]"));
}

#[test]
fn samples_are_offered_only_where_there_is_a_choice() {
    let offered = samples(b"(;PB[\xd5\xc5\xc8\xfd];B[hh])");
    assert_eq!(offered[0], (encoding_rs::GB18030, "张三".into()));
    assert!(offered.len() > 2);
    for bytes in [
        "(;PB[张三])".as_bytes(),
        b"(;CA[gbk]PB[\xd5\xc5])",
        b"\xff\xfeb\x002\x00",
    ] {
        assert_eq!(samples(bytes), []);
    }
}

#[test]
fn a_part_that_would_take_many_times_its_size_is_refused() {
    let long = "word ".repeat(MAX_PART_BYTES / 5 + 1);
    let library = [
        b"\xffRenLib\xff\x03\x04",
        &[0xff; 10][..],
        b"\x78\x48",
        long.as_bytes(),
        b"\0\0\0",
    ];
    let records = [
        format!("(;GM[4];B[hh]C[{long}])"),
        format!("(;GM[4]PB[{long}];B[hh])"),
        format!("(;GM[4];B[hh]{})", "N[a]".repeat(MAX_PART_BYTES / 4)),
        format!(
            "(;GM[4];B[hh]{})",
            format!(";C[{}]", &long[..1000]).repeat(1100)
        ),
        format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{long}"),
        format!("{{[C5][a][b][][{long}][];B(H,8)}}"),
    ];
    for bytes in records
        .map(String::into_bytes)
        .into_iter()
        .chain([library.concat()])
    {
        let read = Collection::new(bytes, Choices::default()).and_then(|games| games.open(0));
        assert_eq!(
            read.err().map(|error| error.cause),
            Some(Cause::PartTooLarge(MAX_PART_BYTES))
        );
    }
}
