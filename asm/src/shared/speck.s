; A loop over Speck's `speck_rounds`, with `per_turn` of them in each turn.

; Sets how many turns there are, and how many rounds the first leaves out.
.macro speck_plan_loop per_turn
    .set speck_turns, (speck_rounds + \per_turn - 1) / \per_turn
    .set speck_skipped, speck_turns * \per_turn - speck_rounds
.endm

; The loop's body, which starts at the label 1. `jump` is the CPU's instruction.
.macro speck_body per_turn, jump, round:vararg
  .if speck_skipped
    \jump 2f
  .endif
1:.rept speck_skipped
    \round
  .endr
2:.rept \per_turn - speck_skipped
    \round
  .endr
.endm
