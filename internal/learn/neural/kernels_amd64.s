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

TEXT ·rectifyAVX2(SB), NOSPLIT, $0-96
	MOVQ   to_base+0(FP), DI
	MOVQ   to_len+8(FP), CX
	MOVQ   x_base+24(FP), SI
	MOVQ   y_base+48(FP), DX
	MOVQ   z_base+72(FP), BX
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX
loop:
	VMOVUPS AT(SI), Y0
	VADDPS  AT(DX), Y0, Y0
	VADDPS  AT(BX), Y0, Y0
	VMAXPS  Y1, Y0, Y0
	VMOVUPS Y0, AT(DI)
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

// The exponent is turned to base 2. The series takes its fraction, and its
// whole part is added to the exponent bits of the result.
TEXT ·expAVX2(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	VMOVSS       scale+48(FP), X7
	VMULSS       constants<>+0(SB), X7, X7
	VBROADCASTSS X7, Y7
	VBROADCASTSS constants<>+4(SB), Y8
	VXORPS       Y9, Y9, Y9
	VSUBPS       Y8, Y9, Y9
	VBROADCASTSS constants<>+8(SB), Y10
	VBROADCASTSS constants<>+12(SB), Y11
	VBROADCASTSS constants<>+16(SB), Y12
	VBROADCASTSS constants<>+20(SB), Y13
	VBROADCASTSS constants<>+24(SB), Y14
	VBROADCASTSS constants<>+28(SB), Y15
	XORQ         AX, AX
loop:
	VMULPS      AT(SI), Y7, Y0
	VMINPS      Y8, Y0, Y0
	VMAXPS      Y9, Y0, Y0
	VCVTPS2DQ   Y0, Y1 // the whole part
	VCVTDQ2PS   Y1, Y2
	VSUBPS      Y2, Y0, Y2 // the fraction
	VMOVAPS     Y15, Y0
	VFMADD213PS Y14, Y2, Y0
	VFMADD213PS Y13, Y2, Y0
	VFMADD213PS Y12, Y2, Y0
	VFMADD213PS Y11, Y2, Y0
	VFMADD213PS Y10, Y2, Y0
	VPSLLD      $23, Y1, Y1
	VPADDD      Y1, Y0, Y0
	VMOVUPS     Y0, AT(DI)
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
