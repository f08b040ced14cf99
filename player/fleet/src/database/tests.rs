use std::collections::BTreeMap;
use std::time::Duration;

use marquee_store::shared::{Answer, Call, CallId, Event, Item, Link};

use super::{Place, connect};

fn ask(link: &mut dyn Link, calls: Vec<Call>) -> Vec<Result<Answer, String>> {
    let (count, mut answers) = (calls.len(), Vec::new());

    link.send((0..).map(CallId).zip(calls).collect());
    while answers.len() < count {
        let events = link.receive(Duration::from_secs(60));
        assert!(!events.is_empty(), "no answer came");
        answers.extend(events.into_iter().filter_map(|event| match event {
            Event::Answer(_, answer) => Some(answer),
            Event::Message(_) => None,
        }));
    }
    answers
}

fn item(key: usize) -> Item {
    Item {
        store: b"wins".to_vec(),
        key: key.to_string().into_bytes(),
    }
}

#[test]
fn random_scores_rank_as_a_count_of_higher_ones_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut link = connect(
        Ok(Place::own_file(folder.path().join("shared.sqlite"))),
        "game",
    );
    let (mut random, mut scores) = (fastrand::Rng::with_seed(1), BTreeMap::new());
    // Neighbours of these fall on either side of a bucket's edge.
    let centres = [
        0.0, -0.0, 5e-324, -5e-324, 1.0, -1.0, 1024.0, -1024.0, 1.8e9, 1e290, -1e290,
    ];

    for _ in marquee_chance::rounds(20) {
        let mut writes = Vec::new();
        for _ in 0..100 {
            let (key, centre) = (random.usize(..200), centres[random.usize(..centres.len())]);
            let score = centre
                * (1.0
                    + (random.usize(..9) as f64 - 4.0)
                        * [0.0, 1e-15, 1e-6, 1e-2][random.usize(..4)]);

            writes.push(match random.usize(..5) {
                0 => {
                    scores.remove(&key);
                    Call::SetScore(item(key), None)
                }
                1 => {
                    *scores.entry(key).or_insert(0.0) += score;
                    Call::AddScore(item(key), score)
                }
                _ => {
                    scores.insert(key, score);
                    Call::SetScore(item(key), Some(score))
                }
            });
        }
        assert!(ask(&mut *link, writes).iter().all(Result::is_ok));

        for (key, answer) in ask(
            &mut *link,
            (0..200).map(|key| Call::Rank(item(key))).collect(),
        )
        .into_iter()
        .enumerate()
        {
            let rank = scores
                .get(&key)
                .map(|own| 1.0 + scores.values().filter(|&other| other > own).count() as f64);
            assert_eq!(
                answer,
                Ok(Answer::Number(rank)),
                "of {:?}",
                scores.get(&key)
            );
        }
    }
}

#[test]
fn a_file_of_another_kind_or_version_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str| {
        let mut link = connect(Ok(Place::own_file(folder.path().join(name))), "game");
        ask(&mut *link, vec![Call::Get(item(1))]).remove(0)
    };
    let change = |name: &str, sql| {
        rusqlite::Connection::open(folder.path().join(name))
            .unwrap()
            .execute_batch(sql)
            .unwrap()
    };

    change("other", "CREATE TABLE things (name)");
    let before = std::fs::read(folder.path().join("other")).unwrap();
    assert!(
        refusal("other")
            .unwrap_err()
            .contains("a database of another kind")
    );
    assert_eq!(std::fs::read(folder.path().join("other")).unwrap(), before);

    assert_eq!(refusal("newer"), Ok(Answer::Value(None)));
    change("newer", "INSERT INTO marquee_format VALUES (99)");
    assert!(refusal("newer").unwrap_err().contains("newer player"));

    std::fs::write(
        folder.path().join("text"),
        "a list of things to buy, and no database",
    )
    .unwrap();
    assert!(
        refusal("text")
            .unwrap_err()
            .contains("restore it from a backup")
    );
}

#[test]
fn a_mistyped_url_is_refused_without_being_quoted() {
    for url in [
        "postgress://me:hunter2@host/db",
        "postgres:/me:hunter2@host/db",
        "postgres://me:hun@hunter2@host/db",
        "postgres://me:hunter2@host:port/db",
        "postgres://me:hunter2@host/db?hunter2=1",
        "postgres://me:hunter2",
        "host=db password=hunter2",
        "me:hunter2@host/db",
    ] {
        let refusal = Place::parse(url)
            .err()
            .unwrap_or_else(|| panic!("{url} was taken"));
        assert!(!refusal.contains("hunter2"), "{refusal}");
    }
    for place in [
        "POSTGRESQL://me:hunter2@host/db",
        "postgres://host",
        r"C:\Users\me@home\shared.db",
        "saves/shared.db",
    ] {
        assert!(
            Place::parse(place).is_ok_and(|place| place.is_some()),
            "{place}"
        );
    }
}
