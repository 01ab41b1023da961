use arche::{Error, Host, Site, Time};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embedded_can::Frame;

use crate::{CanFrame, Platform, time};

/// How many frames can wait for a bus's driver.
const OUTBOX: usize = match option_env!("ARCHE_OUTGOING_FRAMES") {
    None => 32,
    Some(text) => match usize::from_str_radix(text, 10) {
        Ok(number @ 1..) => number,
        _ => panic!("ARCHE_OUTGOING_FRAMES must be a number above 0"),
    },
};

/// Where a binary meets a CAN driver.
pub struct Bus {
    pub name: &'static str,
    /// What logs call it, if the model says.
    pub channel: Option<&'static str>,
    unpack: fn(&CanFrame, Time),
    outbox: Channel<CriticalSectionRawMutex, CanFrame, OUTBOX>,
}

impl Bus {
    pub const fn new(name: &'static str, channel: Option<&'static str>, unpack: fn(&CanFrame, Time)) -> Self {
        Self { name, channel, unpack, outbox: Channel::new() }
    }

    /// For a driver: a frame has arrived now. An interrupt may call it.
    pub fn receive(&self, frame: &impl Frame) {
        if let Some(frame) = CanFrame::new(frame.id(), frame.data()).filter(|_| frame.is_data_frame()) {
            (self.unpack)(&frame, time::now());
        }
    }

    /// For a driver: the next frame to transmit.
    pub async fn outgoing(&self) -> CanFrame {
        self.outbox.receive().await
    }

    /// The same, if one waits.
    pub fn try_outgoing(&self) -> Option<CanFrame> {
        self.outbox.try_receive().ok()
    }

    /// For generated code. A frame that finds no room is lost, as a run-time error.
    pub fn send(&self, frame: Option<CanFrame>, site: Site) {
        if frame.is_none_or(|frame| self.outbox.try_send(frame).is_err()) {
            Platform.fail(Error::Queue, site);
        }
    }
}
