#include "go_asm.h"
#include "textflag.h"

// Each loop takes eight numbers a turn: AX counts up to the length in CX.
// kernels.go has the same functions in Go.
#define AT(base) (base)(AX*4)
#define NEXT ADDQ $8, AX; CMPQ AX, CX; JLT loop

// The base 2 logarithm of e, maxExponent in that base, and the Taylor series of 2^x.
DATA constants<>+0(SB)/4, $1.4426950409
DATA constants<>+4(SB)/4, $40.395461145
DATA constants<>+8(SB)/4, $1.0
DATA constants<>+12(SB)/4, $0.6931471806
DATA constants<>+16(SB)/4, $0.2402265070
DATA constants<>+20(SB)/4, $0.0555041087
DATA constants<>+24(SB)/4, $0.0096181291
DATA constants<>+28(SB)/4, $0.0013333558
GLOBL constants<>(SB), RODATA|NOPTR, $32

#define ONE Y10

// CONSTANTS fills Y7-Y15. Y7 is -log2(e).
#define CONSTANTS \
	VXORPS Y0, Y0, Y0; \
	VBROADCASTSS constants<>+0(SB), Y7; VSUBPS Y7, Y0, Y7; \
	VBROADCASTSS constants<>+4(SB), Y8; VSUBPS Y8, Y0, Y9; \
	VBROADCASTSS constants<>+8(SB), ONE; \
	VBROADCASTSS constants<>+12(SB), Y11; \
	VBROADCASTSS constants<>+16(SB), Y12; \
	VBROADCASTSS constants<>+20(SB), Y13; \
	VBROADCASTSS constants<>+24(SB), Y14; \
	VBROADCASTSS constants<>+28(SB), Y15

// EXP2 sets x = 2^x, using Y5 and Y6: the series takes the fraction, and the
// whole part is added to the exponent bits.
#define EXP2(x) \
	VMINPS Y8, x, x; VMAXPS Y9, x, x; \
	VCVTPS2DQ x, Y5; VCVTDQ2PS Y5, Y6; VSUBPS Y6, x, Y6; \
	VMOVAPS Y15, x; \
	VFMADD213PS Y14, Y6, x; VFMADD213PS Y13, Y6, x; VFMADD213PS Y12, Y6, x; \
	VFMADD213PS Y11, Y6, x; VFMADD213PS ONE, Y6, x; \
	VPSLLD $23, Y5, Y5; VPADDD Y5, x, x

#define SIGMOID(x) VMULPS Y7, x, x; EXP2(x); VADDPS ONE, x, x; VDIVPS x, ONE, x
#define TANH(x) VADDPS x, x, x; SIGMOID(x); VADDPS x, x, x; VSUBPS ONE, x, x

// SLOPE multiplies d by s*(1-s), the slope of a sigmoid whose value is s.
#define SLOPE(s, d) VMULPS s, d, d; VFNMADD231PS s, d, d

// GATES points R9-R11 at the quarters that follow the one at R8.
#define GATES LEAQ (R8)(CX*4), R9; LEAQ (R9)(CX*4), R10; LEAQ (R10)(CX*4), R11

TEXT ·addAVX2(SB), NOSPLIT, $0-48
	MOVQ to_base+0(FP), DI
	MOVQ to_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	XORQ AX, AX
loop:
	VMOVUPS AT(DI), Y0
	VADDPS  AT(SI), Y0, Y0
	VMOVUPS Y0, AT(DI)
	NEXT
	VZEROUPPER
	RET

TEXT ·addTimesAVX2(SB), NOSPLIT, $0-72
	MOVQ to_base+0(FP), DI
	MOVQ to_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	XORQ AX, AX
loop:
	VMOVUPS     AT(DI), Y0
	VMOVUPS     AT(SI), Y1
	VFMADD231PS AT(DX), Y1, Y0
	VMOVUPS     Y0, AT(DI)
	NEXT
	VZEROUPPER
	RET

TEXT ·addWhereAVX2(SB), NOSPLIT, $0-72
	MOVQ   to_base+0(FP), DI
	MOVQ   to_len+8(FP), CX
	MOVQ   x_base+24(FP), SI
	MOVQ   gate_base+48(FP), DX
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX
loop:
	VCMPPS  $1, AT(DX), Y1, Y0 // 0 < gate
	VANDPS  AT(SI), Y0, Y0
	VADDPS  AT(DI), Y0, Y0
	VMOVUPS Y0, AT(DI)
	NEXT
	VZEROUPPER
	RET

TEXT ·expAVX2(SB), NOSPLIT, $0-52
	MOVQ to_base+0(FP), DI
	MOVQ to_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	CONSTANTS
	VMOVSS       scale+48(FP), X1
	VMULSS       constants<>+0(SB), X1, X1
	VBROADCASTSS X1, Y1
	XORQ         AX, AX
loop:
	VMULPS  AT(SI), Y1, Y0
	EXP2(Y0)
	VMOVUPS Y0, AT(DI)
	NEXT
	VZEROUPPER
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-76
	MOVQ   x_base+0(FP), DI
	MOVQ   x_len+8(FP), CX
	MOVQ   y_base+24(FP), SI
	MOVQ   z_base+48(FP), DX
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX
loop:
	VMOVUPS     AT(DI), Y1
	VMULPS      AT(SI), Y1, Y1
	VFMADD231PS AT(DX), Y1, Y0
	NEXT
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+72(FP)
	VZEROUPPER
	RET

TEXT ·cellAVX2(SB), NOSPLIT, $0-96
	MOVQ hidden_base+0(FP), DI
	MOVQ hidden_len+8(FP), CX
	MOVQ memory_base+24(FP), SI
	MOVQ before_base+48(FP), DX
	MOVQ gates_base+72(FP), R8
	GATES
	CONSTANTS
	XORQ AX, AX
loop:
	VMOVUPS AT(R8), Y0; SIGMOID(Y0); VMOVUPS Y0, AT(R8)
	VMOVUPS AT(R9), Y1; SIGMOID(Y1); VMOVUPS Y1, AT(R9)
	VMOVUPS AT(R10), Y2; SIGMOID(Y2); VMOVUPS Y2, AT(R10)
	VMOVUPS AT(R11), Y3; TANH(Y3); VMOVUPS Y3, AT(R11)
	VMULPS      Y3, Y0, Y0
	VFMADD231PS AT(DX), Y1, Y0
	VMOVUPS     Y0, AT(SI)
	NEXT

	// A loop of its own keeps the chains of dependent instructions short.
	XORQ AX, AX
output:
	VMOVUPS AT(SI), Y0
	TANH(Y0)
	VMULPS  AT(R10), Y0, Y0
	VMOVUPS Y0, AT(DI)
	ADDQ $8, AX; CMPQ AX, CX; JLT output
	VZEROUPPER
	RET

TEXT ·uncellAVX2(SB), NOSPLIT, $0-120
	MOVQ dHidden_base+0(FP), DI
	MOVQ dHidden_len+8(FP), CX
	MOVQ carry_base+24(FP), BX
	MOVQ memory_base+48(FP), SI
	MOVQ before_base+72(FP), DX
	MOVQ gates_base+96(FP), R8
	GATES
	CONSTANTS
	XORQ AX, AX
loop:
	VMOVUPS AT(SI), Y0
	TANH(Y0)

	// The output gate, then Y1 = dMemory.
	VMOVUPS      AT(R10), Y2
	VMULPS       AT(DI), Y0, Y3
	SLOPE(Y2, Y3)
	VMOVUPS      Y3, AT(R10)
	VFNMADD213PS ONE, Y0, Y0
	VMULPS       AT(DI), Y2, Y1
	VFMADD213PS  AT(BX), Y0, Y1

	// The forget gate and the carry.
	VMOVUPS AT(R9), Y2
	VMULPS  AT(DX), Y1, Y3
	SLOPE(Y2, Y3)
	VMOVUPS Y3, AT(R9)
	VMULPS  Y2, Y1, Y3
	VMOVUPS Y3, AT(BX)

	// The input gate and the candidate.
	VMOVUPS      AT(R8), Y2
	VMOVUPS      AT(R11), Y4
	VMULPS       Y4, Y1, Y3
	SLOPE(Y2, Y3)
	VMOVUPS      Y3, AT(R8)
	VFNMADD213PS ONE, Y4, Y4
	VMULPS       Y2, Y1, Y3
	VMULPS       Y4, Y3, Y3
	VMOVUPS      Y3, AT(R11)
	NEXT
	VZEROUPPER
	RET

TEXT ·adamAVX2(SB), NOSPLIT, $0-104
	MOVQ         weights_base+0(FP), DI
	MOVQ         weights_len+8(FP), CX
	MOVQ         gradient_base+24(FP), SI
	MOVQ         mean_base+48(FP), R8
	MOVQ         square_base+72(FP), R9
	MOVQ         step+96(FP), DX
	VBROADCASTSS adamStep_meanRate(DX), Y9
	VBROADCASTSS adamStep_squareRate(DX), Y10
	VBROADCASTSS adamStep_keep(DX), Y11
	VBROADCASTSS adamStep_rate(DX), Y12
	VBROADCASTSS adamStep_epsilon(DX), Y13
	VXORPS       Y14, Y14, Y14
	XORQ         AX, AX
loop:
	VMOVUPS      AT(SI), Y0
	VMOVUPS      Y14, AT(SI)
	VSUBPS       AT(R8), Y0, Y1
	VFMADD213PS  AT(R8), Y9, Y1
	VMOVUPS      Y1, AT(R8)
	VFMSUB213PS  AT(R9), Y0, Y0
	VFMADD213PS  AT(R9), Y10, Y0
	VMOVUPS      Y0, AT(R9)
	VSQRTPS      Y0, Y0
	VADDPS       Y13, Y0, Y0
	VDIVPS       Y0, Y1, Y1
	VMULPS       AT(DI), Y11, Y2
	VFNMADD231PS Y12, Y1, Y2
	VMOVUPS      Y2, AT(DI)
	NEXT
	VZEROUPPER
	RET
