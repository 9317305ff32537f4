import numpy as np

from autograde.arrays import Array
from autograde.checks.model import Explanation
from autograde.checks.properties.causes import resembles
from autograde.checks.properties.shared import Broken, Members, differs, equal
from autograde.checks.properties.symmetries import copied, needs, swapped

SYMMETRIES = {
    "forward_pass": (needs("b1"), needs("b2"), needs("W2")),
    "reconstruction_loss": (
        swapped("X", "X_hat"),
        copied("X", "X_hat", times=1, advice="The loss is a mean over the samples."),
    ),
    "train_autoencoder": (needs("learning_rate"),),
}
QUESTIONS = {
    "forward_pass:not-finite": "Is the activation `np.tanh`? A ratio of exponentials overflows.",
    "train_autoencoder:wrong-length": "Does the loop take all `n_iter` steps, with no early stop?",
}
ENTRY = "Entry [{0}, {1}] is {found}, not {wanted}."


def forward_pass(got: Members, right: Members) -> Broken:
    yield from equal(
        got[0],
        right[0],
        "codes",
        "The codes are wrong. They are the samples as given, times `W1`, plus `b1`, and then "
        "through the activation. Are they returned from before the activation?",
        ENTRY,
    )
    yield from equal(
        got[1],
        right[1],
        "decoder",
        "The codes are right, but the decoder is not. It takes the codes after the activation, "
        "times `W2` as given, and then adds `b2`.",
        ENTRY,
    )


def reconstruction_loss(got: Array, right: Array, X: Array, X_hat: Array) -> Broken:
    gaps = np.abs(X_hat - X)
    others = {
        "the errors' sizes, with no square": gaps.sum(axis=1).mean(),
        "the square of each sample's total error": np.mean((X_hat - X).sum(axis=1) ** 2),
        "the errors' variances, which leave out their means": (X_hat - X).var(axis=0).sum(),
        "the total divided by the number of features": right * len(X) / X.shape[1],
    }
    yield from resembles(got, right, "This loss is made of {}.", others)
    yield from equal(
        got,
        right,
        "loss",
        "Square each error, add over the features, and average over the samples. There is no root "
        "and no half.",
    )


def backpropagate(got: Members, right: Members, activation: str) -> Broken:
    dW1, db1, dW2, db2 = (bool(differs(a, b).any()) for a, b in zip(got, right, strict=True))
    # Where a bias's gradient is 0, as in the pencil example, it can be right by luck.
    db1, db2 = db1 or (dW1 and not right[1].any()), db2 or (dW2 and not right[3].any())
    if dW2 and db2:
        yield Explanation(
            "output-gradient",
            "The decoder's gradients are wrong, so start with `G`. Is it twice the error, "
            "over the number of samples, with no activation's slope in it?",
        )
    elif dW1 and db1:
        slope = ", and then multiplied by each code's slope" if activation == "tanh" else ""
        yield Explanation(
            "hidden-gradient",
            "The encoder's gradients are wrong, so look at `delta`. It is `G` carried back "
            f"through the transpose of `W2`{slope}. A linear unit's slope is 1, and `G` is divided "
            "by n already.",
        )
    elif db1 or db2:
        yield Explanation(
            "bias-gradient",
            "A bias's gradient is wrong. It is the sum down the rows of its layer's `G` or "
            "`delta`, which holds the division by n already. Is it a mean, or along the wrong "
            "axis, or taken before the slope?",
        )
    elif dW1 or dW2:
        yield Explanation(
            "weight-gradient",
            "The biases' gradients are right, but a weight's is not. It is the transpose of its "
            "layer's input, `X` or `Z`, times that layer's `delta` or `G`, in that order.",
        )


def train_autoencoder(got: Members, right: Members, n_iter: int) -> Broken:
    history, wanted = got[4], right[4]
    if wanted is None:
        return
    yield from equal(
        len(history),
        n_iter + 1,
        "history-length",
        "The history needs the loss at the start and one after each step. Does the loop take "
        "exactly `n_iter` steps?",
        "Its length is {found}, not {wanted}.",
    )
    yield from equal(
        history[0],
        wanted[0],
        "first-entry",
        "The history must begin with the loss of the weights as given, on `X` as given. Is "
        "`activation` passed on?",
        "It is {found}, not {wanted}.",
    )
    moved = any(differs(a, b).any() for a, b in zip(got[:4], right[:4], strict=True))
    if len(history) == len(wanted) and differs(history, wanted).any():
        if not moved:
            yield Explanation(
                "stale-loss",
                "The weights are right, but the history is not. Each loss needs a forward pass "
                "with the weights as they are after that step.",
            )
        yield Explanation(
            "step",
            "A step goes wrong. Each takes `learning_rate` times its gradient off all four arrays, "
            "and needs a fresh forward and backward pass, with the latest weights and with "
            "`activation`.",
        )
    if moved:
        yield Explanation(
            "final-weights",
            "The history is right, but the weights are not those of its last loss. Is there a step "
            "after it, or are older arrays returned?",
        )
