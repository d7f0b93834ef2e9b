//! The harness catches each kind of broken propagator, and passes the sound one.

use super::{Check, Consistency, CounterExample, Flaw};
use crate::{Brancher, Conflict, Domain, Event, Literal, Model, Node, Propagator, Store, Var};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    Unsound,
    /// Remembers that the constraint was entailed in a field, which backtracking does not restore.
    Forgetful,
    Sleepy,
    Weak,
    Wrapping,
    Permissive,
}

/// `x < y`
#[derive(Clone)]
struct Less {
    x: Var,
    y: Var,
    bug: Bug,
    is_entailed: bool,
}

impl Propagator for Less {
    fn scope(&self) -> Vec<Var> {
        vec![self.x, self.y]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { x, y, bug, is_entailed } = *self;
        if is_entailed {
            return Ok(());
        }
        let gap = 1 + i64::from(bug == Bug::Unsound) - i64::from(bug == Bug::Permissive);
        match bug {
            Bug::Wrapping => store.set_max(x, store.max(y).wrapping_sub(1))?,
            _ => store.set_max(x, i64::from(store.max(y)) - gap)?,
        }
        if !matches!(bug, Bug::Weak | Bug::Wrapping) {
            store.set_min(y, i64::from(store.min(x)) + gap)?;
        }
        self.is_entailed = bug == Bug::Forgetful && store.max(x) < store.min(y);
        Ok(())
    }

    fn wakes_on(&self, _position: usize) -> Event {
        if self.bug == Bug::Sleepy { Event::Fixed } else { Event::Bounds }
    }
}

fn less(bug: Bug) -> Check<'static> {
    let post = move |model: &mut Model, vars: &[Var]| {
        model.post(Less { x: vars[0], y: vars[1], bug, is_entailed: false });
    };
    Check::new(2..=2, post, |values| values[0] < values[1])
}

fn caught(check: Check<'_>) -> CounterExample {
    check.run().expect_err("the bug is caught")
}

#[test]
fn a_sound_propagator_passes() {
    less(Bug::None).claim(Consistency::Domain).run().unwrap();
}

#[test]
fn an_unsound_propagator_is_caught_and_the_case_shrunk() {
    let text = caught(less(Bug::Unsound)).to_string();
    assert_eq!(text, "the solution [0, 1] was lost\n  scope: x0 in {0}, x1 in {1}\n  while: searching at random");
}

#[test]
fn state_that_is_not_restored_is_caught_after_backtracking() {
    let example = caught(less(Bug::Forgetful).expect_fixpoint(false));
    assert!(matches!(example.flaw(), Flaw::FalseSolution(values) if values[0] >= values[1]), "{example}");
    assert!(example.domains().iter().map(Domain::size).sum::<u64>() <= 5, "{example}");
}

#[test]
fn accepting_too_much_is_caught() {
    assert_eq!(caught(less(Bug::Permissive)).flaw(), &Flaw::FalseSolution(vec![0, 0]));
}

#[test]
fn a_missed_wake_up_is_caught_unless_it_is_intended() {
    let example = caught(less(Bug::Sleepy));
    assert_eq!(example.flaw(), &Flaw::NotAtFixpoint);
    assert!(!example.path().is_empty());
    less(Bug::Sleepy).expect_fixpoint(false).run().unwrap();
}

#[test]
fn a_weak_propagator_passes_until_more_is_claimed() {
    less(Bug::Weak).run().unwrap();
    for consistency in [Consistency::Forward, Consistency::Bounds, Consistency::Domain] {
        let example = caught(less(Bug::Weak).claim(consistency));
        assert!(matches!(*example.flaw(), Flaw::TooWeak { claimed, .. } if claimed == consistency), "{example}");
    }
    let own = less(Bug::Weak).claim_that(|left, ()| left[0].min() < left[1].min());
    assert_eq!(caught(own).flaw(), &Flaw::BrokenClaim);
}

#[test]
fn wrapping_at_the_integer_limit_is_caught() {
    let example = caught(less(Bug::Wrapping));
    assert!(example.domains()[1].contains(i32::MIN), "{example}");
}

#[test]
fn a_reified_form_must_agree() {
    let reified = |slack: i32| {
        less(Bug::None).reified(move |model, xs, control, ()| {
            model.iff(control.is_true(), (xs[0] - xs[1]).less_than(slack));
        })
    };
    reified(0).run().unwrap();
    assert_eq!(caught(reified(1)).scope().len(), 3);
}

#[test]
fn data_is_shrunk_and_shown() {
    let check = Check::with_data(
        1..=1,
        |draw| draw.list(0..=5, |draw| draw.number(-9..=9)),
        |model, xs, list| _ = model.require(xs[0].is_in(&list[..list.len().min(1)])),
        |values, list| list.contains(&values[0]),
    );
    let text = check.within(|_, _| 0..=1).run().unwrap_err().to_string();
    assert!(text.contains("data:  [1, 0]") || text.contains("data:  [0, 1]"), "{text}");
}

#[test]
fn a_brancher_that_repeats_a_settled_decision_is_caught() {
    #[derive(Clone)]
    struct Stubborn(Var);

    impl Brancher for Stubborn {
        fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
            (!node.is_fixed(self.0)).then(|| Literal::at_most(self.0, node.max(self.0)))
        }
    }

    let example = caught(less(Bug::None).search(|search, xs| search.branch(Stubborn(xs[0]))));
    assert!(matches!(example.flaw(), Flaw::Panicked(message) if message.contains("already settled")), "{example}");
}

/// `x < y`, whose reason leaves out why `y` is small, or else claims more of it than was so.
#[derive(Clone)]
struct Careless([crate::Var; 2], bool);

impl crate::Propagator for Careless {
    fn scope(&self) -> Vec<crate::Var> {
        self.0.to_vec()
    }

    fn propagate(&mut self, store: &mut crate::Store) -> Result<(), crate::Conflict> {
        store.set_max(self.0[0], i64::from(store.max(self.0[1])) - 1)
    }

    fn explain(&mut self, reason: &mut crate::Reason<'_>) -> bool {
        let least = reason.min(self.0[0]);
        reason.cite_min(self.0[0], least);
        if self.1 {
            reason.cite_max(self.0[1], i64::from(least) - 1);
        }
        true
    }
}

#[test]
fn a_wrong_reason_is_found_and_shrunk() {
    let [too_weak, untrue] = [false, true].map(|overstates| {
        let post =
            move |model: &mut crate::Model, xs: &[crate::Var]| _ = model.post(Careless([xs[0], xs[1]], overstates));
        Check::new(2..=2, post, |xs| xs[0] < xs[1]).run().unwrap_err()
    });
    assert!(matches!(too_weak.flaw(), Flaw::WrongReason { .. }), "{too_weak}");
    assert!(too_weak.domains().iter().all(|domain| domain.size() <= 3), "{too_weak}");
    assert!(matches!(untrue.flaw(), Flaw::Panicked(message) if message.contains("which was not so")), "{untrue}");
}
