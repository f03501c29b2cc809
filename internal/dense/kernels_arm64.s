#include "go_asm.h"
#include "textflag.h"

#define ROW(row) \
	MOVD (tile_c+8*row)(R0), R2; \
	ADD  R1, R2

#define TERM(a, s0, s1, s2, s3) \
	VLD1R (a), [V28.S4]; \
	ADD   R5, a; \
	VFMLA V24.S4, V28.S4, s0.S4; \
	VFMLA V25.S4, V28.S4, s1.S4; \
	VFMLA V26.S4, V28.S4, s2.S4; \
	VFMLA V27.S4, V28.S4, s3.S4

// tile128 works on four vectors of each of six rows, from byte offset of the row on.
// R8 to R13 move along the rows of a, R3 moves down b, and R4 counts the terms left.
//
// func tile128(t *tile, offset int)
TEXT ·tile128(SB), NOSPLIT, $0-16
	MOVD t+0(FP), R0
	MOVD offset+8(FP), R1
	LDP  (tile_a+0)(R0), (R8, R9)
	LDP  (tile_a+16)(R0), (R10, R11)
	LDP  (tile_a+32)(R0), (R12, R13)
	MOVD tile_b(R0), R3
	ADD  R1, R3
	MOVD tile_depth(R0), R4
	MOVD tile_aStep(R0), R5
	MOVD tile_bStep(R0), R6
	ROW(0)
	VLD1 (R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROW(1)
	VLD1 (R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	ROW(2)
	VLD1 (R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	ROW(3)
	VLD1 (R2), [V12.S4, V13.S4, V14.S4, V15.S4]
	ROW(4)
	VLD1 (R2), [V16.S4, V17.S4, V18.S4, V19.S4]
	ROW(5)
	VLD1 (R2), [V20.S4, V21.S4, V22.S4, V23.S4]

term:
	VLD1 (R3), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD  R6, R3
	TERM(R8, V0, V1, V2, V3)
	TERM(R9, V4, V5, V6, V7)
	TERM(R10, V8, V9, V10, V11)
	TERM(R11, V12, V13, V14, V15)
	TERM(R12, V16, V17, V18, V19)
	TERM(R13, V20, V21, V22, V23)
	SUBS $1, R4
	BNE  term

	ROW(0)
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R2)
	ROW(1)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R2)
	ROW(2)
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R2)
	ROW(3)
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R2)
	ROW(4)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R2)
	ROW(5)
	VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R2)
	RET
