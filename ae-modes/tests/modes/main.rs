//! The modes on the host.

use ae_modes::{AeadInOut, Ccm, Foreign, KeyInit, consts::*};

#[test]
fn ccm_equals_rustcrypto() {
    let ours = Ccm::<Foreign<aes::Aes128>, U8, U13>::new(&[7; 16].into());
    let theirs = ccm::Ccm::<aes::Aes128, U8, U13>::new(&[7; 16].into());
    for length in 0..70 {
        let (mut a, mut b, header) = (vec![1; length], vec![1; length], vec![2; length * 3 % 50]);
        let nonce = [3; 13].into();
        let tag = ours.encrypt_inout_detached(&nonce, &header, (&mut a[..]).into());
        assert_eq!(
            tag,
            theirs.encrypt_inout_detached(&nonce, &header, (&mut b[..]).into())
        );
        assert_eq!(a, b);
        ours.decrypt_inout_detached(&nonce, &header, (&mut a[..]).into(), &tag.unwrap())
            .unwrap();
        assert_eq!(a, vec![1; length]);
    }
}
