//! A message's way: from its port through the faults there, along links, and through the faults at the other end.

use std::cell::{Ref, RefMut};
use std::rc::Rc;

use arche::monitor::{Passing, Place};
use arche::text::Duration;
use arche::{Time, later};

use crate::agenda::Turn;
use crate::queue::{Entry, Kind, Letter, Queue};
use crate::{Channel, Fault, Gate, Message, World};

/// What has become of a message on its way through the faults at a gate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Journey {
    delay: Time,
    is_published: bool,
    /// That of a message that was due, which it keeps if no fault delays it.
    turn: Option<Turn>,
}

impl World {
    pub fn send(&self, at: Gate, message: &dyn Message) {
        self.leave(Passing::Sends, at, Letter { message: message.copy().into(), is_published: false });
    }

    /// It comes from outside. The part takes it at once, unless it is suspended or others are ahead.
    pub fn input(&self, at: Gate, message: &dyn Message) {
        let inlet = self.queues.borrow_mut().inlet(self.model, at);
        let held = self.queues.borrow().find(Kind::Held, at);
        self.observe();
        self.note_passing(Passing::Publishes, at, message);
        let letter = Letter { message: message.copy().into(), is_published: true };
        if held.is_none() && self.is_empty(inlet) && !self.is_suspended(at.part) {
            self.release(at, letter);
            return self.observe();
        }
        self.enqueue(inlet, letter, 0, None);
        while self.is_due(inlet) {
            // What the faults pass on is taken at once too, unless it has to wait behind others.
            let held = held.filter(|held| self.is_empty(*held));
            self.deliver(inlet);
            while let Some(held) = held.filter(|held| self.is_due(*held)) {
                self.deliver(held);
                self.observe();
            }
            self.observe();
        }
    }

    pub fn has_room(&self, at: Gate, message: usize) -> bool {
        self.channels_from(at, message).all(|(queue, channel)| match channel.capacity {
            0 => self.has_room(channel.to, message),
            _ => !self.queue(queue).is_full(),
        })
    }

    /// That fault hands the message on to the next.
    pub fn pass(&self, fault: usize, message: &dyn Message, delay: Time) {
        let so_far = self.journey.get();
        self.filter(
            self.gate_of(fault),
            fault + 1,
            message.copy().into(),
            Journey { delay: later(so_far.delay, delay), ..so_far },
        );
    }

    pub fn discard(&self, fault: usize, message: &dyn Message) {
        self.note_drop(self.gate_of(fault), message, self.rig.faults[fault].name);
    }

    /// That of its oldest message, unless that has to wait for a suspended part.
    pub(crate) fn turn_of(&self, queue: &Queue) -> Option<Turn> {
        let oldest = queue.entries.front()?;
        (!queue.taker().is_some_and(|part| self.is_suspended(part))).then_some(oldest.turn)
    }

    pub(crate) fn deliver(&self, queue: usize) {
        let Entry { turn, letter } = self.queue_mut(queue).entries.pop_front().expect("only a message can be due");
        let Queue { kind, to, .. } = *self.queue(queue);
        if kind == Kind::Held {
            self.release(to, letter);
        } else if to.is_sending {
            self.leave(Passing::SendsOn, to, letter);
        } else {
            self.filter(
                to,
                0,
                letter.message,
                Journey { delay: 0, is_published: letter.is_published, turn: Some(turn) },
            );
        }
    }

    pub(crate) fn queue(&self, queue: usize) -> Ref<'_, Queue> {
        Ref::map(self.queues.borrow(), |all| &all.0[queue])
    }

    fn queue_mut(&self, queue: usize) -> RefMut<'_, Queue> {
        RefMut::map(self.queues.borrow_mut(), |all| &mut all.0[queue])
    }

    fn is_empty(&self, queue: usize) -> bool {
        self.queue(queue).entries.is_empty()
    }

    fn is_due(&self, queue: usize) -> bool {
        self.turn_of(&self.queue(queue)).is_some_and(|turn| turn.due <= self.now())
    }

    fn gate_of(&self, fault: usize) -> Gate {
        self.rig.faults[fault].at.expect("only a fault at a port gets messages")
    }

    /// Each with the number of its queue.
    fn channels_from(&self, at: Gate, message: usize) -> impl Iterator<Item = (usize, &'static Channel)> {
        let channels = self.model.channels.iter().enumerate();
        channels.filter(move |(_, channel)| channel.from == at && channel.messages.contains(&message))
    }

    fn leave(&self, how: fn(Place) -> Passing, at: Gate, Letter { message, is_published }: Letter) {
        self.note_passing(how(self.model.place_of(at)), at, &*message);
        self.filter(at, 0, message, Journey { is_published, ..Journey::default() });
    }

    /// Through the faults at that gate, from the `first` on.
    fn filter(&self, at: Gate, first: usize, message: Rc<dyn Message>, journey: Journey) {
        let acting = self.rig.faults[first..].iter().filter(|fault| fault.at == Some(at) && (fault.is_in_force)(self));
        if let Some((_, filter)) = acting.flat_map(|fault| fault.filters).find(|(id, _)| *id == message.id()) {
            let outer = self.journey.replace(journey);
            filter(self, &*message);
            return self.journey.set(outer);
        }
        let letter = Letter { message, is_published: journey.is_published };
        let held = self.queues.borrow().find(Kind::Held, at);
        // A part takes each message in a step of its own, so not from inside a fault.
        match held.filter(|held| journey.delay != 0 || !self.is_empty(*held) || (!at.is_sending && first > 0)) {
            Some(held) => self.enqueue(held, letter, journey.delay, journey.turn),
            None => self.release(at, letter),
        }
    }

    /// It is past the faults at that gate.
    fn release(&self, at: Gate, Letter { message, is_published }: Letter) {
        let channels = || self.channels_from(at, message.id());
        let has_hop = channels().next().is_some();
        if at.is_sending {
            // Otherwise it is left to the composite around its sender.
            let publishes = !has_hop || channels().any(|(_, channel)| channel.capacity > 0);
            if publishes && !is_published {
                self.note_passing(Passing::Publishes, at, &*message);
            }
            self.hop_on(at, &Letter { message: Rc::clone(&message), is_published: is_published || publishes });
        } else {
            let how = if has_hop { Passing::PassesOn } else { Passing::Receives };
            self.note_passing(how(self.model.place_of(at)), at, &*message);
            self.hop_on(at, &Letter { message: Rc::clone(&message), is_published: true });
            self.react(at, &*message);
        }
    }

    fn hop_on(&self, at: Gate, letter: &Letter) {
        for (queue, channel) in self.channels_from(at, letter.message.id()) {
            let cuts = |fault: &&Fault| fault.cuts == Some(channel.link) && (fault.is_in_force)(self);
            if let Some(cutter) = self.rig.faults.iter().find(cuts) {
                self.note_drop(channel.to, &*letter.message, cutter.name);
            } else if channel.capacity == 0 {
                self.leave(Passing::SendsOn, channel.to, letter.clone());
            } else {
                let (least, greatest) = (*channel.latency.start(), *channel.latency.end());
                let is_open = least != greatest && !self.queue(queue).is_full();
                self.enqueue(queue, letter.clone(), if is_open { self.choose(greatest) } else { greatest }, None);
            }
        }
    }

    fn enqueue(&self, queue: usize, letter: Letter, delay: Time, had: Option<Turn>) {
        let mut queue = self.queue_mut(queue);
        if queue.is_full() {
            return self.overflow(&mut queue, &*letter.message);
        }
        let turn = queue.kept_turn(had, delay).unwrap_or_else(|| self.schedule(delay));
        queue.push(turn, letter);
    }

    fn overflow(&self, queue: &mut Queue, message: &dyn Message) {
        let cause = if queue.is_lossy { "lossy" } else { "queue-overflow" };
        self.note_drop(queue.to, message, &format!("{cause}: {} is full", queue.name));
        if !queue.is_lossy && !std::mem::replace(&mut queue.has_overflowed, true) {
            let loss = format!("at {}, {} was full, and lost a `{}`", Duration(self.now()), queue.name, message.name());
            self.account.borrow_mut().losses.push(loss);
        }
    }
}
