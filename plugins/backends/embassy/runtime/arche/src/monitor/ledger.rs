//! All the debts of one monitor, and how an observation turns what is owed into what is still owed.

use super::debt::{Debt, NOT_OWED, Overflow, Way, Word};
use super::{Cell, Future, Moment, Node, Span, Truth};
use crate::{NEVER, Time};

/// The term that stands for something unknown.
const UNKNOWN: u16 = 0;

/// The debts to work in. They come first, then one for each node, and then the claims'.
#[derive(Clone, Copy)]
enum Spare {
    Product,
    Before,
    Way,
    Term,
    Rest,
}

const SPARES: usize = Spare::Rest as usize + 1;

/// A debt has one for its number of ways, one for whether its node brings news, and then its ways.
const fn words_of_debt(future: &Future, ways: usize) -> usize {
    ways.saturating_mul(future.terms).saturating_add(2)
}

pub(super) const fn words_for(future: &Future, claims: usize, ways: usize) -> usize {
    SPARES.saturating_add(future.nodes.len()).saturating_add(claims).saturating_mul(words_of_debt(future, ways))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Held,
    Broken,
    Unanswerable,
    Open,
}

/// An `until` or a `release`. An earlier deadline asks more of the first, and a later one more of the second.
#[derive(Clone, Copy)]
struct Wait {
    span: Span,
    is_until: bool,
}

impl Wait {
    const fn of(node: &Node) -> Option<Self> {
        match *node {
            Node::Until(span) => Some(Self { span, is_until: true }),
            Node::Release(span) => Some(Self { span, is_until: false }),
            _ => None,
        }
    }

    /// Gives the strength of a deadline, and the deadline of a strength.
    const fn signed(self, number: i64) -> i64 {
        if self.is_until { number.saturating_neg() } else { number }
    }

    fn deadline_in(self, way: Way<'_>) -> Option<Time> {
        way.owed(self.span.term).map(|strength| self.signed(strength))
    }
}

pub(super) struct Ledger<'a> {
    future: &'static Future,
    words: &'a [Word],
    words_of_debt: usize,
    /// Stands in for a word that is not there, which `words_for` rules out.
    nowhere: Word,
}

impl<'a> Ledger<'a> {
    pub fn new(future: &'static Future, words: &'a mut [i64], ways: usize) -> Self {
        let words = core::cell::Cell::from_mut(words).as_slice_of_cells();
        Self { future, words, words_of_debt: words_of_debt(future, ways), nowhere: Word::new(0) }
    }

    /// With the word for its news.
    fn entry(&self, number: usize) -> (Debt<'_>, &Word) {
        let terms = self.future.terms;
        match self.words.get(number.saturating_mul(self.words_of_debt)..).and_then(|it| it.get(..self.words_of_debt)) {
            Some([count, news, room @ ..]) => (Debt { count, room, terms }, news),
            _ => (Debt { count: &self.nowhere, room: &[], terms }, &self.nowhere),
        }
    }

    fn spare(&self, spare: Spare) -> Debt<'_> {
        self.entry(spare as usize).0
    }

    fn of_node(&self, node: impl Into<usize>) -> (Debt<'_>, &Word) {
        self.entry(SPARES.saturating_add(node.into()))
    }

    /// What is owed if that node is claimed now.
    fn fresh(&self, node: impl Into<usize>) -> Debt<'_> {
        self.of_node(node).0
    }

    fn has_news(&self, node: impl Into<usize>) -> bool {
        self.of_node(node).1.get() != 0
    }

    fn root(&self) -> usize {
        self.future.nodes.len().saturating_sub(1)
    }

    fn owed(&self, claim: usize) -> Debt<'_> {
        self.of_node(self.future.nodes.len().saturating_add(claim)).0
    }

    fn waits(&self) -> impl Iterator<Item = Wait> {
        self.future.nodes.iter().filter_map(Wait::of)
    }

    fn combine(&self, debt: Debt<'_>, both: bool, other: Debt<'_>) -> Result<(), Overflow> {
        if both { debt.and(other, self.spare(Spare::Product)) } else { debt.or(other) }
    }

    /// Gives whether an observation that repeats brings anything that the claim asks of the present.
    pub fn find_news(&self, cells: &[Cell]) -> bool {
        for (number, node) in self.future.nodes.iter().enumerate() {
            let has_news = match *node {
                Node::Leaf(gate, _) => Cell::at(cells, gate).is_news,
                Node::And(left, right) | Node::Or(left, right) => self.has_news(left) || self.has_news(right),
                // The others ask nothing of the present alone.
                _ => false,
            };
            self.of_node(number).1.set(has_news.into());
        }
        self.has_news(self.root())
    }

    /// Works out what each node would be owed, if it were claimed at this observation.
    pub fn unfold(&self, cells: &[Cell], moment: &Moment) -> Result<(), Overflow> {
        self.find_news(cells);
        for (number, node) in self.future.nodes.iter().enumerate() {
            let debt = self.fresh(number);
            match *node {
                Node::Leaf(gate, wanted) => match Cell::at(cells, gate).value {
                    Truth::Unknown => debt.owe_only(UNKNOWN, 0),
                    value => debt.settle(value == wanted.into()),
                },
                Node::And(left, right) | Node::Or(left, right) => {
                    debt.copy(self.fresh(left));
                    self.combine(debt, matches!(node, Node::And(..)), self.fresh(right))?;
                }
                Node::Next { term, .. } | Node::RestOfStep { term, .. } => debt.owe_only(term, 0),
                Node::Until(span) | Node::Release(span) => {
                    let wait = Wait { span, is_until: matches!(node, Node::Until(_)) };
                    self.resume_wait(debt, wait, moment.now.saturating_add(span.length), moment, false)?;
                }
            }
        }
        Ok(())
    }

    /// For a claim that is made at the observation that has been unfolded.
    pub fn start(&self, claim: usize) {
        self.owed(claim).copy(self.fresh(self.root()));
    }

    /// For one that was made before. If it `echoes`, the events of its step that still hold have asked for their
    /// responses already.
    pub fn advance(&self, claim: usize, moment: &Moment, echoes: bool) -> Result<(), Overflow> {
        let (debt, before) = (self.owed(claim), self.spare(Spare::Before));
        before.copy(debt);
        debt.settle(false);
        before.ways().try_for_each(|way| debt.or(self.resume(way, moment, echoes)?))
    }

    /// Gives what one way of the debt from before still asks.
    fn resume(&self, way: Way<'_>, moment: &Moment, echoes: bool) -> Result<Debt<'_>, Overflow> {
        let (all, one) = (self.spare(Spare::Way), self.spare(Spare::Term));
        all.owe_only(UNKNOWN, way.owed(UNKNOWN).unwrap_or(NOT_OWED));
        for node in self.future.nodes {
            match *node {
                Node::Next { term, operand, rest } if way.owed(term).is_some() => {
                    if moment.is_step && !moment.repeats {
                        self.resume_next(one, Some(operand), rest, moment)?;
                    } else {
                        one.owe_only(term, 0);
                    }
                }
                Node::RestOfStep { term, operand } if way.owed(term).is_some() => {
                    self.resume_next(one, self.has_news(operand).then_some(operand), term, moment)?;
                }
                _ => match Wait::of(node).and_then(|wait| Some((wait, wait.deadline_in(way)?))) {
                    Some((wait, deadline)) => self.resume_wait(one, wait, deadline, moment, echoes)?,
                    None => continue,
                },
            }
            self.combine(all, true, one)?;
        }
        Ok(all)
    }

    /// `a until b` is `b or (a and the same again later)`; `a release b` is `b and (a or the same again later)`.
    fn resume_wait(
        &self,
        debt: Debt<'_>,
        wait: Wait,
        deadline: Time,
        moment: &Moment,
        echoes: bool,
    ) -> Result<(), Overflow> {
        let Wait { span, is_until } = wait;
        if !moment.is_step && deadline <= moment.now {
            debt.settle(!is_until);
        } else {
            debt.owe_only(span.term, wait.signed(deadline));
        }
        for (operand, is_required) in [(span.left, is_until), (span.right, !is_until)] {
            let has_asked = is_required && echoes && !self.has_news(operand);
            if !has_asked {
                self.combine(debt, is_required, self.fresh(operand))?;
            }
        }
        Ok(())
    }

    /// What is `asked` of this observation, and the `rest` of its step.
    fn resume_next(&self, debt: Debt<'_>, asked: Option<u16>, rest: u16, moment: &Moment) -> Result<(), Overflow> {
        match asked {
            Some(node) => debt.copy(self.fresh(node)),
            None => debt.settle(true),
        }
        if moment.goes_on {
            self.spare(Spare::Rest).owe_only(rest, 0);
            self.combine(debt, true, self.spare(Spare::Rest))?;
        }
        Ok(())
    }

    pub fn standing(&self, claim: usize) -> Standing {
        let mut ways = self.owed(claim).ways();
        match (ways.next(), ways.next()) {
            (None, _) => Standing::Broken,
            (Some(only), None) if owes_only(only, NOT_OWED) => match only.owed(UNKNOWN) {
                Some(_) => Standing::Unanswerable,
                None => Standing::Held,
            },
            _ => Standing::Open,
        }
    }

    /// What need never end has held; anything else that is owed stays open.
    pub fn standing_at_end(&self, claim: usize) -> Standing {
        let known = || self.owed(claim).ways().filter(|way| way.owed(UNKNOWN).is_none());
        // Only a `release` with no deadline is owed that strongly.
        if known().any(|way| owes_only(way, NEVER)) {
            Standing::Held
        } else if known().next().is_some() {
            Standing::Open
        } else {
            Standing::Unanswerable
        }
    }

    pub fn deadline(&self, claim: usize) -> Time {
        let ways = self.owed(claim).ways();
        ways.filter_map(|way| self.waits().filter_map(|wait| wait.deadline_in(way)).min()).min().unwrap_or(NEVER)
    }

    pub fn postpone(&self, claim: usize, delay: Time) {
        for way in self.owed(claim).ways() {
            for wait in self.waits() {
                if let Some(deadline) = wait.deadline_in(way) {
                    way.owe(wait.span.term, wait.signed(deadline.saturating_add(delay)));
                }
            }
        }
    }

    pub fn are_owed_the_same(&self, claim: usize, other: usize) -> bool {
        self.owed(claim).is_same_as(self.owed(other))
    }
}

/// Whether the way owes no term but the unknown one, or else only as strongly as `also`.
fn owes_only(way: Way<'_>, also: i64) -> bool {
    way.strengths().skip(1).all(|strength| strength == NOT_OWED || strength == also)
}
