use super::*;
use crate::testing;

#[test]
fn picking_is_uniform() {
    let mut rng = testing::rng(1);
    let mut counts = [0; 9];
    for _ in 0..9000 {
        counts[pick(&[0, 1, 2, 3, 4, 5, 6, 7, 8], &mut rng).unwrap()] += 1;
    }
    assert!(
        counts.iter().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_table_is_sized_for_the_time_allowed() {
    let memory = |milliseconds| {
        let limit = Limit::time(std::time::Duration::from_millis(milliseconds));
        Budget {
            memory: 128 << 20,
            ..Budget::new(limit)
        }
        .memory_in_time()
    };
    assert!(memory(6) < 1 << 20);
    assert_eq!(memory(3_600_000), 128 << 20);
}

#[test]
fn a_short_search_s_score_is_stretched_but_never_into_a_win() {
    use evaluation::extrapolated;
    use score::{DECISIVE, win_at};
    let after = |nodes| extrapolated(-400, nodes);
    assert_eq!(
        [976, 1_000_000, 1_020_000_000].map(after),
        [-800, -400, -200]
    );
    assert_eq!(extrapolated(DECISIVE - 1, 0), DECISIVE);
    assert_eq!(extrapolated(win_at(9), 100), win_at(9));
}
