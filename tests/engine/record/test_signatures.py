"""Ed25519 is strict, or a host would have several shares to choose from."""

from hashlib import sha512

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from engine.record.canon import canon
from engine.record.signatures import Signer, holds, is_key

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
SIGNER, MESSAGE = Signer(bytes(32)), {"format": "hexlog-share"}
ORDER_8 = int.from_bytes(
    bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"), "little"
)


def spelt(number):
    return number.to_bytes(32, "little").hex()


def test_a_signature_has_one_spelling():
    good = SIGNER.sign(MESSAGE)
    s = int.from_bytes(bytes.fromhex(good[64:]), "little")
    assert holds(SIGNER.key, good, MESSAGE)
    for other in good[:64] + spelt(s + L), good.upper(), f"{good[:2]} {good[2:]}", good + "00", "":
        assert not holds(SIGNER.key, other, MESSAGE)
    assert not holds(SIGNER.key.upper(), good, MESSAGE)


@pytest.mark.parametrize(
    ("r", "accepted"),
    [(1, True), (P + 1, False), (1 + 2**255, False), (P - 1, False), (ORDER_8, False)],
)
def test_r_is_canonical_and_no_cofactor_hides_a_point_of_small_order_in_it(r, accepted):
    """Its owner signs with the nonce 0, for which R is the identity."""
    scalar = int.from_bytes(sha512(bytes(32)).digest()[:32], "little") % 2**254 // 8 * 8 + 2**254
    challenge = sha512(bytes.fromhex(spelt(r) + SIGNER.key) + canon(MESSAGE)).digest()
    s = int.from_bytes(challenge, "little") * scalar % L
    assert holds(SIGNER.key, spelt(r) + spelt(s), MESSAGE) == accepted


@pytest.mark.parametrize("sign", [0, 2**255])
@pytest.mark.parametrize("y", [0, 1, P - 1, ORDER_8, P - ORDER_8, P, P + 1, P + 3, 2])
def test_no_key_is_of_small_order_misspelt_or_off_the_curve(y, sign):
    assert not is_key(spelt(y + sign))


def test_other_points_are_keys():
    assert is_key(spelt(3))
    assert all(is_key(Signer(bytes([n]) * 32).key) for n in range(20))


def test_what_anyone_can_sign_under_the_identity_does_not_hold():
    key, signature = spelt(1), spelt(1) + spelt(0)
    lax = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
    lax.verify(bytes.fromhex(signature), canon(MESSAGE))
    assert not holds(key, signature, MESSAGE)
