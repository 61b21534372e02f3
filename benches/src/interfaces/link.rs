//! The link's nodes. The message is a whole frame, and RAM stands in for FRAM.

use core::convert::Infallible;

use aes16::Aes128Enc;
use cipher16_engine::block;
use cipher16_link::{Identity, Listener, Node, OVERHEAD, Rewritable, Role, STORED_BYTES};
use embedded_storage::{ReadStorage, Storage};

use crate::{Length, Packet, Shape, Subject, array};

/// The address of each node.
pub const ADDRESS: u16 = 0x0430;

/// A node's stored identity and counts.
pub struct Memory([u8; STORED_BYTES]);

impl ReadStorage for Memory {
    type Error = Infallible;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        block::copy(bytes, &self.0[offset as usize..]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        STORED_BYTES
    }
}

impl Storage for Memory {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        block::copy(&mut self.0[offset as usize..], bytes);
        Ok(())
    }
}

macro_rules! node {
    ($(#[$doc:meta] $name:ident: $role:ident;)+) => {$(
        #[$doc]
        pub struct $name;

        impl Subject for $name {
            type State = $role<Aes128Enc, Rewritable<Memory>>;
            type Verdict = bool;
            const SHAPE: Shape = Shape { header: Length::Exactly(0), ..Shape::aead(16, 0, 0) };

            /// Sends the frame of count 0 too, as only the first after a reset writes to the memory.
            fn set_up(key: &[u8]) -> Self::State {
                let mut memory = Memory([0; STORED_BYTES]);
                let identity = Identity::new(Role::$role, ADDRESS, &array::<cipher::consts::U16>(key).0);
                assert!(identity.install(Rewritable::new(&mut memory, 0)).is_ok());
                let Ok(mut node) = $role::load(Rewritable::owning(memory, 0)) else {
                    panic!("the identity was just installed");
                };
                assert!(node.seal(&mut [0; OVERHEAD], |_| ()).is_ok());
                node
            }

            #[inline(always)]
            fn encrypt(node: &mut Self::State, packet: Packet<'_>) -> bool {
                // The message is already in its place.
                node.seal(packet.message.into_out(), |_| ()).is_ok()
            }

            #[inline(always)]
            fn decrypt(node: &mut Self::State, packet: Packet<'_>) -> bool {
                node.open(packet.message.into_out()).is_ok()
            }
        }
    )+};
}

node! {
    /// A `Node`, which opens the reply to its frame.
    SleepingNode: Node;
    /// A `Listener`, which stores the count of each frame that it opens.
    ListeningNode: Listener;
}
