//! The links of f-puzzles and SudokuPad, and our own.

use csp_puzzles::sudoku::{Notation, ReadOptions};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{assert_refused, object, read, records, write};

/// The compressed part of a link to a puzzle whose title has `len` random characters.
fn data(len: usize) -> (String, String) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let title = String::from_iter((0..len).map(|_| random.random_range('一'..'龥')));
    let json = object("", &format!(r#""antiking":true,"title":"{title}""#));
    let link = write(&read(&json), Notation::FPuzzlesLink);
    (link.trim().split_once("?load=").unwrap().1.into(), json)
}

#[test]
fn the_compression_is_lz_strings() {
    // This is {"size":4}, from lz-string itself.
    assert_refused("https://f-puzzles.com/?load=N4IgzglgXgpiBcAWAvkA", "must be 4 rows of 4 cells");
}

#[test]
fn a_link_is_read_however_it_has_travelled() {
    let (data, json) = data(300);
    assert!(data.contains('+') && data.contains('/'));
    let escaped = data.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for text in [
        format!("https://www.f-puzzles.com/?load={data}"),
        format!("f-puzzles.com/?load={}", data.replace('+', " ")),
        format!("Try this, it is good: <https://sudokupad.app/fpuz{escaped}>, really"),
        format!(
            "https://beta.sudokupad.app/fpuzzles{}?setting-nogrid=1",
            escaped.replace('%', "%25")
        ),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
        format!("https://app.crackingthecryptic.com/sudoku/fpuzzles{data}"),
        format!("fpuzzles{data}"),
        format!("[\"fpuz{data}\"]"),
    ] {
        assert_eq!(read(&text), read(&json), "{text}");
    }
    let line = ".".repeat(81);
    assert_eq!(
        read(&format!("# fpuz{data}\n{line} https://sudokupad.app/h7p2mB9Tq4")),
        read(&line)
    );
}

#[test]
fn two_slashes_that_became_one_are_put_back() {
    let (data, json) = (100..).map(data).find(|it| it.0.matches("//").count() == 1).unwrap();
    assert_eq!(read(&format!("fpuz{}", data.replacen("//", "/", 1))), read(&json));
}

#[test]
fn a_link_may_be_longer_than_a_line() {
    let (data, json) = data(25_000);
    assert!(data.len() > 1 << 16);
    let text = format!("fpuz{data}\nfpuz{}\nfpuz{data}", data.repeat(16));
    let records = records(&text, ReadOptions::new());
    assert_eq!([&records[0], &records[2]], [&Ok(read(&json)); 2]);
    assert!(records[1].as_ref().is_err_and(|error| error.contains("longer than the limit")));
}

#[test]
fn a_link_that_unpacks_without_end_is_stopped() {
    let bits = |number: usize, width| (0..width).map(move |at| number >> at & 1);
    // After a `{`, each code stands for the last string and one character more.
    let codes = (4..3000_usize).flat_map(|len| bits(len, len.ilog2() + 1));
    let bits = Vec::from_iter(bits(0, 2).chain(bits(123, 8)).chain(codes));
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digit = |bits: &[usize]| char::from(digits[bits.iter().fold(0, |all, bit| all << 1 | bit)]);
    let data = String::from_iter(bits.chunks(6).map(digit));
    assert_refused(&format!("f-puzzles.com/?load={data}"), "past the limit of 2 MiB");
}

#[test]
fn a_link_without_rules_is_refused_by_name() {
    let data = data(0).0;
    for (text, cause) in [
        (format!("https://sudokupad.app/scl{data}"), "scl format"),
        (format!("ctc{data}"), "ctc format"),
        ("https://sudokupad.app/scf1a2B3c4D5e6F7g8H9i0J".into(), "scf format"),
        ("https://sudokupad.app/h7p2mB9Tq4".into(), "short link"),
        ("https://f-puzzles.com/?id=yabcdefg".into(), "short link"),
        (format!("https://sudokumaker.app/?puzzle={data}"), "Sudoku Maker"),
        (format!("fpuz{}", &data[..data.len() / 2]), "cut short"),
        (format!("fpuz{data} fpuz{data}"), "several links"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn a_share_link_with_rules_is_whole_or_refused() {
    let puzzle = read(&object(r#""region":null"#, r#""antiking":true"#));
    let link = write(&puzzle, Notation::Link).trim().to_owned();
    assert!(link.contains("#v=2&variant=custom&rules="), "{link}");
    assert_eq!(read(&format!("See _{link}_ - it is hard")), puzzle);
    for end in link.find('&').unwrap() + 1..link.len() {
        assert_refused(&link[..end], "cut short");
    }
    assert_refused(&link.replace("v=2", "v=1"), "damaged");
}
