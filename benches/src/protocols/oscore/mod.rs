//! OSCORE (RFC 8613), from the master secret to a protected message.

mod recipe;

use ae_modes::AeadInOut;
use cipher::consts::U16;
use cipher16_engine::{Block, block};
use sha256_16::HkdfSha256;

use crate::{Length, Packet, Shape, Subject, array};

/// Protects a request or a response under the master secret.
///
/// The nonce has six fields, each a length and room for that many bytes: the salt (8), the ID
/// context (8, and empty for none), the sender's ID (1) and partial IV (1, and empty in a response
/// that has none), and the request's ID (1) and partial IV (1).
pub struct Oscore;

impl Subject for Oscore {
    type State = Block<U16>;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        header: Length::Exactly(0),
        decrypts: false,
        ..Shape::aead(16, 26, 8)
    };

    #[inline(always)]
    fn set_up(secret: &[u8]) -> Self::State {
        block::load(array(secret))
    }

    #[inline(always)]
    fn encrypt(secret: &mut Self::State, packet: Packet<'_>) -> bool {
        protect(&secret.0, packet).is_some()
    }
}

fn protect(secret: &[u8], packet: Packet<'_>) -> Option<()> {
    let fields = &mut &*packet.nonce;
    let (salt, context) = (field(fields, 8)?, field(fields, 8)?);
    let context = (!context.is_empty()).then_some(context);
    let (id, iv) = (field(fields, 1)?, field(fields, 1)?);
    let (request_id, request_iv) = (field(fields, 1)?, field(fields, 1)?);

    let mut master = HkdfSha256::new(salt, secret);
    let (mut key, mut common_iv) = ([0; 16], [0; 13]);
    recipe::derive(&mut master, id, context, &mut key)?;
    recipe::derive(&mut master, &[], context, &mut common_iv)?;
    let nonce = match iv {
        [] => recipe::nonce(&common_iv, request_id, request_iv)?,
        _ => recipe::nonce(&common_iv, id, iv)?,
    };
    let mut buffer = [0; 31];
    let header = recipe::header(&mut buffer, request_id, request_iv)?;
    let ccm = recipe::Ccm::new(&key.into());
    let tag = ccm.encrypt_inout_detached(&nonce.into(), header, packet.message);
    block::copy(packet.tag, &tag.ok()?);
    Some(())
}

fn field<'a>(fields: &mut &'a [u8], room: usize) -> Option<&'a [u8]> {
    let (&length, bytes) = fields.split_off(..1 + room)?.split_first()?;
    bytes.get(..room.min(length.into()))
}

#[test]
fn the_docs_show_the_recipe_that_runs_on_the_simulators() {
    let docs = include_str!("../../../../docs/protocols.md");
    let recipe = include_str!("recipe.rs").lines();
    let mut shown = docs.lines().skip_while(|line| *line != "### OSCORE");
    for line in recipe.map(|line| line.trim_start_matches("pub(crate) ")) {
        assert!(shown.any(|shown| shown == line), "the docs lack `{line}`");
    }
}

#[test]
fn an_id_or_a_partial_iv_that_the_nonce_cannot_hold_is_refused() {
    let (mut master, mut buffer) = (HkdfSha256::new(&[], &[1; 16]), [0; 31]);
    for (id, iv, fits) in [(7, 5, true), (8, 1, false), (1, 6, false)] {
        let (id, iv) = (&[1; 8][..id], &[2; 8][..iv]);
        assert_eq!(recipe::nonce(&[0; 13], id, iv).is_some(), fits);
        assert_eq!(recipe::header(&mut buffer, id, iv).is_some(), fits);
    }
    assert!(recipe::derive(&mut master, &[1; 8], None, &mut [0; 16]).is_none());
    assert!(recipe::derive(&mut master, &[], Some(&[1; 24]), &mut [0; 16]).is_none());
}
