//! The link's nodes. The message is a whole frame, and RAM stands in for flash.

use aes16::Aes128Enc;
use cipher16_engine::block;
use cipher16_link::{Flash, Gateway, Identity, Listener, Node, OVERHEAD, Role};
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::{Length, Packet, Shape, Subject, array};

/// The address of each node.
pub const ADDRESS: u16 = 0x0430;

const SEGMENT: usize = 32;

/// A node's stored identity and counts.
pub struct Memory([u8; 3 * SEGMENT]);

impl ErrorType for Memory {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Memory {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        block::copy(bytes, &self.0[offset as usize..]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Memory {
    const WRITE_SIZE: usize = 2;
    const ERASE_SIZE: usize = SEGMENT;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        block::copy(&mut self.0[offset as usize..], bytes);
        Ok(())
    }
}

fn provisioned(role: Role, key: &[u8]) -> Flash<Memory> {
    let mut memory = Memory([0xff; 3 * SEGMENT]);
    let identity = Identity::new(role, ADDRESS, &array::<cipher::consts::U16>(key).0);
    assert!(identity.install(Flash::new(&mut memory, 0)).is_ok());
    Flash::owning(memory, 0)
}

/// Has a listener accept counts 0 and 1. It then stores its horizon beyond count 2, as it does for all but one frame an hour.
fn hear_two_frames(listener: &mut Listener<Aes128Enc, Flash<Memory>>, key: &[u8]) {
    let Ok(mut gateway) = Gateway::<Aes128Enc, _>::load(provisioned(Role::Gateway, key)) else {
        panic!("the identity was just installed");
    };
    for _ in 0..2 {
        let frame = &mut [0; OVERHEAD];
        assert!(gateway.seal(frame, |_| ()).is_ok() && listener.open(frame, 0).is_ok());
    }
}

macro_rules! node {
    ($(#[$doc:meta] $name:ident: $role:ident $(, $prepare:ident, $clock:expr)?;)+) => {$(
        #[$doc]
        pub struct $name;

        impl Subject for $name {
            type State = $role<Aes128Enc, Flash<Memory>>;
            type Verdict = bool;
            const SHAPE: Shape = Shape { header: Length::Exactly(0), ..Shape::aead(16, 0, 0) };

            /// Sends the frame of count 0 too, as only the first after a reset writes to the memory.
            fn set_up(key: &[u8]) -> Self::State {
                let Ok(mut node) = $role::load(provisioned(Role::$role, key)) else {
                    panic!("the identity was just installed");
                };
                assert!(node.seal(&mut [0; OVERHEAD], |_| ()).is_ok());
                $($prepare(&mut node, key);)?
                node
            }

            #[inline(always)]
            fn encrypt(node: &mut Self::State, packet: Packet<'_>) -> bool {
                // The message is already in its place.
                node.seal(packet.message.into_out(), |_| ()).is_ok()
            }

            #[inline(always)]
            fn decrypt(node: &mut Self::State, packet: Packet<'_>) -> bool {
                node.open(packet.message.into_out() $(, $clock)?).is_ok()
            }
        }
    )+};
}

node! {
    /// A `Node`, which opens the reply to its frame.
    SleepingNode: Node;
    /// A `Listener`, between two writes to its memory.
    ListeningNode: Listener, hear_two_frames, core::hint::black_box(1000);
}
