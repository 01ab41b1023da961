use core::fmt;

use arche::wire;
use embedded_can::{Frame, Id};

/// A data frame, classic or CAN FD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanFrame {
    id: Id,
    is_fd: bool,
    data: heapless::Vec<u8, 64, u8>,
}

impl CanFrame {
    /// Nothing if there are more than 8 bytes.
    pub fn classic(id: Id, data: &[u8]) -> Option<Self> {
        Self::fd(id, data).filter(|_| data.len() <= 8).map(|frame| Self { is_fd: false, ..frame })
    }

    /// Nothing if there are more than 64 bytes.
    pub fn fd(id: Id, data: &[u8]) -> Option<Self> {
        Some(Self { id, is_fd: true, data: heapless::Vec::from_slice(data).ok()? })
    }

    pub const fn id(&self) -> Id {
        self.id
    }

    pub const fn is_fd(&self) -> bool {
        self.is_fd
    }

    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// For J1939: whether it has an extended id with those bits under the mask.
    pub fn is_in_group(&self, bits: u32, mask: u32) -> bool {
        matches!(self.id, Id::Extended(id) if id.as_raw() & mask == bits)
    }

    /// As a driver's own frame, unless that cannot hold so many bytes.
    pub fn convert<F: Frame>(&self) -> Option<F> {
        F::new(self.id, &self.data)
    }
}

impl Frame for CanFrame {
    fn new(id: impl Into<Id>, data: &[u8]) -> Option<Self> {
        if data.len() <= 8 { Self::classic(id.into(), data) } else { Self::fd(id.into(), data) }
    }

    fn new_remote(_id: impl Into<Id>, _dlc: usize) -> Option<Self> {
        None
    }

    fn is_extended(&self) -> bool {
        matches!(self.id, Id::Extended(_))
    }

    fn is_remote_frame(&self) -> bool {
        false
    }

    fn id(&self) -> Id {
        self.id
    }

    fn dlc(&self) -> usize {
        self.data.len()
    }

    fn data(&self) -> &[u8] {
        &self.data
    }
}

/// As `candump -L` and `cansend` have it: `123#AABB`.
impl fmt::Display for CanFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.is_extended() { 8 } else { 3 };
        write!(f, "{:0digits$X}{}", wire::id_bits(self.id), if self.is_fd { "##0" } else { "#" })?;
        self.data.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
    }
}
