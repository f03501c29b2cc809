#include "go_asm.h"
#include "textflag.h"

// In a tile, R8 to R13 point at the rows of a and AX is the offset along them.
// SI points at the current row of b, and CX counts the terms left.
#define START \
	MOVQ t+0(FP), DI; \
	MOVQ (tile_a+0)(DI), R8; \
	MOVQ (tile_a+8)(DI), R9; \
	MOVQ (tile_a+16)(DI), R10; \
	MOVQ (tile_a+24)(DI), R11; \
	MOVQ (tile_a+32)(DI), R12; \
	MOVQ (tile_a+40)(DI), R13; \
	MOVQ tile_b(DI), SI; \
	MOVQ tile_depth(DI), CX; \
	XORQ AX, AX

#define LOAD(row, half, low, high) \
	MOVQ (tile_c+8*row)(DI), DX; \
	VMOVUPS (DX)(BX*1), low; \
	VMOVUPS half(DX)(BX*1), high

#define STORE(row, half, low, high) \
	MOVQ (tile_c+8*row)(DI), DX; \
	VMOVUPS low, (DX)(BX*1); \
	VMOVUPS high, half(DX)(BX*1)

#define TERM(a, x, b0, b1, low, high) \
	VBROADCASTSS (a)(AX*1), x; \
	VFMADD231PS b0, x, low; \
	VFMADD231PS b1, x, high

// TILE works on two vectors of each of six rows, from byte BX of the row on.
#define TILE(half, v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, b0, b1, x) \
	LOAD(0, half, v0, v1); \
	LOAD(1, half, v2, v3); \
	LOAD(2, half, v4, v5); \
	LOAD(3, half, v6, v7); \
	LOAD(4, half, v8, v9); \
	LOAD(5, half, v10, v11); \
term: \
	VMOVUPS (SI)(BX*1), b0; \
	VMOVUPS half(SI)(BX*1), b1; \
	TERM(R8, x, b0, b1, v0, v1); \
	TERM(R9, x, b0, b1, v2, v3); \
	TERM(R10, x, b0, b1, v4, v5); \
	TERM(R11, x, b0, b1, v6, v7); \
	TERM(R12, x, b0, b1, v8, v9); \
	TERM(R13, x, b0, b1, v10, v11); \
	ADDQ tile_aStep(DI), AX; \
	ADDQ tile_bStep(DI), SI; \
	DECQ CX; \
	JNZ term; \
	STORE(0, half, v0, v1); \
	STORE(1, half, v2, v3); \
	STORE(2, half, v4, v5); \
	STORE(3, half, v6, v7); \
	STORE(4, half, v8, v9); \
	STORE(5, half, v10, v11); \
	VZEROUPPER

// func tile512(t *tile)
TEXT ·tile512(SB), NOSPLIT, $0-8
	START
	XORQ BX, BX
	TILE(64, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14)
	RET

// func tile256(t *tile, offset int)
TEXT ·tile256(SB), NOSPLIT, $0-16
	START
	MOVQ offset+8(FP), BX
	TILE(32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14)
	RET

// func axpyVectors(y, x *float32, n int, scale float32)
TEXT ·axpyVectors(SB), NOSPLIT, $0-28
	MOVQ         y+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y1
	XORQ         AX, AX

next:
	VMOVUPS     (DI)(AX*4), Y0
	VFMADD231PS (SI)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	ADDQ        $8, AX
	CMPQ        AX, CX
	JLT         next
	VZEROUPPER
	RET

// func addProductVectors(y, a, b *float32, n int)
TEXT ·addProductVectors(SB), NOSPLIT, $0-32
	MOVQ y+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ n+24(FP), CX
	XORQ AX, AX

next:
	VMOVUPS     (DI)(AX*4), Y0
	VMOVUPS     (SI)(AX*4), Y1
	VFMADD231PS (BX)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	ADDQ        $8, AX
	CMPQ        AX, CX
	JLT         next
	VZEROUPPER
	RET

// func dotVectors(a, b *float32, n int) float32
TEXT ·dotVectors(SB), NOSPLIT, $0-28
	MOVQ   a+0(FP), SI
	MOVQ   b+8(FP), BX
	MOVQ   n+16(FP), CX
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

next:
	VMOVUPS      (SI)(AX*4), Y1
	VFMADD231PS  (BX)(AX*4), Y1, Y0
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          next
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+24(FP)
	VZEROUPPER
	RET

// func tanhVectors(x *float32, n int, terms *[8]float32)
TEXT ·tanhVectors(SB), NOSPLIT, $0-24
	MOVQ         x+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVQ         terms+16(FP), SI
	VBROADCASTSS 0(SI), Y4
	VBROADCASTSS 4(SI), Y5
	VBROADCASTSS 8(SI), Y6
	VBROADCASTSS 12(SI), Y7
	VBROADCASTSS 16(SI), Y8
	VBROADCASTSS 20(SI), Y9
	VBROADCASTSS 24(SI), Y10
	VBROADCASTSS 28(SI), Y11
	XORQ         AX, AX

next:
	VMAXPS      (DI)(AX*4), Y4, Y0
	VMINPS      Y5, Y0, Y0
	VMULPS      Y0, Y0, Y1         // the square
	VADDPS      Y6, Y1, Y2         // the numerator
	VFMADD213PS Y7, Y1, Y2
	VFMADD213PS Y8, Y1, Y2
	VMULPS      Y0, Y2, Y2
	VMOVAPS     Y9, Y3             // the denominator
	VFMADD213PS Y10, Y1, Y3
	VFMADD213PS Y11, Y1, Y3
	VFMADD213PS Y8, Y1, Y3
	VDIVPS      Y3, Y2, Y2
	VMOVUPS     Y2, (DI)(AX*4)
	ADDQ        $8, AX
	CMPQ        AX, CX
	JLT         next
	VZEROUPPER
	RET

// func adamVectors(weights, grad, mean, square *float32, n int, terms *AdamTerms)
TEXT ·adamVectors(SB), NOSPLIT, $0-48
	MOVQ         weights+0(FP), DI
	MOVQ         grad+8(FP), SI
	MOVQ         mean+16(FP), R8
	MOVQ         square+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVQ         terms+40(FP), BX
	VBROADCASTSS AdamTerms_ForgetMean(BX), Y4
	VBROADCASTSS AdamTerms_ForgetSquare(BX), Y5
	VBROADCASTSS AdamTerms_Floor(BX), Y6
	VBROADCASTSS AdamTerms_Rate(BX), Y7
	VBROADCASTSS AdamTerms_Keep(BX), Y8
	XORQ         AX, AX

next:
	VMOVUPS      (SI)(AX*4), Y0
	VMOVUPS      (R8)(AX*4), Y1
	VSUBPS       Y1, Y0, Y3
	VFMADD231PS  Y3, Y4, Y1
	VMOVUPS      Y1, (R8)(AX*4)
	VMOVUPS      (R9)(AX*4), Y2
	VFMADD213PS  Y6, Y0, Y0
	VSUBPS       Y2, Y0, Y3
	VFMADD231PS  Y3, Y5, Y2
	VMOVUPS      Y2, (R9)(AX*4)
	VSQRTPS      Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMULPS       (DI)(AX*4), Y8, Y0
	VFNMADD231PS Y1, Y7, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          next
	VZEROUPPER
	RET
