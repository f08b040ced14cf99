//! A store on a real disk: what it keeps, and what it does with a file that it cannot use.

use std::path::{Path, PathBuf};

use marquee_store::Store;
use marquee_world::{Data, Scalar, Token};
use tempfile::TempDir;

fn text(text: &str) -> Data {
    Scalar::String(text.as_bytes().into()).into()
}

fn at(file: &Path) -> Store {
    Store::at(file.to_owned(), None)
}

/// A closed store in which `motto` is "keep going", among enough else to take several pages.
fn saved() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (file, filler) = (
        folder.path().join("deep/store.sqlite"),
        text(&"x".repeat(300)),
    );

    let mut store = at(&file);
    (0..100).for_each(|index| {
        store
            .set(format!("filler/{index}").as_bytes(), &filler)
            .unwrap()
    });
    store.set(b"motto", &text("keep going")).unwrap();
    store.commit().unwrap();
    (folder, file)
}

#[test]
fn only_what_was_committed_is_there_the_next_time() {
    let (_folder, file) = saved();
    at(&file).set(b"motto", &text("give up")).unwrap();

    assert_eq!(at(&file).get(b"motto").unwrap(), text("keep going"));
}

#[test]
fn a_store_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("old.sqlite"),
        include_bytes!("format-1.sqlite"),
    )
    .unwrap();

    let scalars = [
        Scalar::Bool(true),
        Scalar::Number(1.5),
        Scalar::Vector(glam::Vec3::new(1.0, 2.0, 3.0)),
    ];
    let mut expected = vec![Token::Open];
    expected.extend(
        scalars
            .into_iter()
            .flat_map(|scalar| [Token::NextIndex, Token::Scalar(scalar)]),
    );
    expected.extend([
        text("bag").0.remove(0),
        Token::Open,
        Token::Close,
        Token::Close,
    ]);

    assert_eq!(
        at(&folder.path().join("old.sqlite")).get(b"save").unwrap(),
        Data(expected)
    );
}

#[test]
fn a_full_store_says_so_once_and_saves_everything_when_there_is_room() {
    let (_folder, file) = saved();
    let mut store = Store::at(file.clone(), Some(200 << 10));
    store.set(b"motto", &text("almost")).unwrap();
    store.set(b"huge", &text(&"x".repeat(1 << 20))).unwrap();

    assert!(store.commit().unwrap_err().to_string().contains("is full"));
    assert!((0..100).all(|_| store.commit().is_ok()));
    assert_eq!(store.get(b"motto").unwrap(), text("almost"));

    store.set(b"huge", &Data::default()).unwrap();
    (0..60).for_each(|_| store.commit().unwrap());
    drop(store);
    assert_eq!(at(&file).get(b"motto").unwrap(), text("almost"));
}

#[test]
fn a_commit_that_fails_leaves_none_of_its_writes() {
    let (_folder, file) = saved();
    let mut store = Store::at(file.clone(), Some(200 << 10));
    store.set(b"motto", &text("almost")).unwrap();
    store.set(b"the rest", &text(&"x".repeat(1 << 20))).unwrap();

    store.flush().unwrap_err();
    drop(store);
    assert_eq!(at(&file).get(b"motto").unwrap(), text("keep going"));
}

#[test]
fn a_corrupt_or_newer_file_is_refused_and_left_as_it_is() {
    let (_folder, file) = saved();
    let sound = std::fs::read(&file).unwrap();
    let with = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();

    // SQLite's header has the user's version at byte 60.
    for (bytes, cause) in [
        (with(0, b"not a database"), "is corrupt"),
        (with(8192, &[0xAB; 4096]), "is corrupt"),
        (Vec::new(), "cut short"),
        (sound[..1].to_vec(), "cut short"),
        (sound[..10_000].to_vec(), "is corrupt"),
        (with(60, &[0, 0, 0, 2]), "newer player"),
    ] {
        std::fs::write(&file, &bytes).unwrap();
        let message = at(&file).set(b"a", &text("b")).unwrap_err().to_string();

        assert!(
            message.contains(cause) && message.contains("store.sqlite"),
            "{message}"
        );
        assert!(std::fs::read(&file).unwrap() == bytes);
    }
}

#[test]
fn one_changed_letter_in_a_value_is_noticed() {
    let (_folder, file) = saved();
    let mut bytes = std::fs::read(&file).unwrap();
    let place = bytes
        .windows(10)
        .position(|window| window == b"keep going")
        .unwrap();
    bytes[place] = b'w';
    std::fs::write(&file, bytes).unwrap();

    assert!(
        at(&file)
            .get(b"motto")
            .unwrap_err()
            .to_string()
            .contains("the value of motto is damaged")
    );
}

#[test]
fn a_second_user_is_refused_until_the_first_has_gone() {
    let (_folder, file) = saved();
    let (mut first, mut second) = (at(&file), at(&file));
    first.open().unwrap();
    assert!(
        second
            .open()
            .unwrap_err()
            .to_string()
            .contains("in use by another process")
    );

    drop(first);
    assert_eq!(second.get(b"motto").unwrap(), text("keep going"));
}
