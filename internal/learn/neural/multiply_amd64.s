#include "textflag.h"

// A strip is worked in tiles of six rows by two vectors, which stay in V0-V11.
// A strip with fewer rows repeats its last, which stores the same sums twice.
//
// SI: a   DX: b   DI: c   BX: bytes in a row of b or c   R13: depthStep in bytes
// R8-R12: offsets of rows 1-5 in a   R14: the tile's column in bytes   R15: the last row

// OFFSET sets to = min(row, last row) * step.
#define OFFSET(row, step, to) \
	MOVQ $row, to; CMPQ to, R15; CMOVQGT R15, to; IMULQ step, to

#define LOAD(row, left, right) \
	OFFSET(row, BX, AX); VMOVUPS (DI)(AX*1), left; VMOVUPS BYTES(DI)(AX*1), right

#define STORE(row, left, right) \
	OFFSET(row, BX, AX); VMOVUPS left, (DI)(AX*1); VMOVUPS right, BYTES(DI)(AX*1)

#define ROW(a, left, right, B0, B1, A) \
	VBROADCASTSS a, A; VFMADD231PS B0, A, left; VFMADD231PS B1, A, right

#define MULTIPLY(V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, B0, B1, A) \
	MOVQ s_c_base+0(FP), DI; \
	MOVQ s_rows+72(FP), R15; DECQ R15; \
	MOVQ s_cols+80(FP), BX; SHLQ $2, BX; \
	MOVQ s_rowStep+96(FP), AX; SHLQ $2, AX; \
	MOVQ s_depthStep+104(FP), R13; SHLQ $2, R13; \
	OFFSET(1, AX, R8); OFFSET(2, AX, R9); OFFSET(3, AX, R10); OFFSET(4, AX, R11); OFFSET(5, AX, R12); \
	XORQ R14, R14; \
tile: \
	LOAD(0, V0, V1); LOAD(1, V2, V3); LOAD(2, V4, V5); LOAD(3, V6, V7); LOAD(4, V8, V9); LOAD(5, V10, V11); \
	MOVQ s_a_base+24(FP), SI; \
	MOVQ s_b_base+48(FP), DX; ADDQ R14, DX; \
	MOVQ s_depth+88(FP), CX; \
	PCALIGN $64; \
deeper: \
	VMOVUPS (DX), B0; VMOVUPS BYTES(DX), B1; \
	ROW((SI), V0, V1, B0, B1, A); \
	ROW((SI)(R8*1), V2, V3, B0, B1, A); \
	ROW((SI)(R9*1), V4, V5, B0, B1, A); \
	ROW((SI)(R10*1), V6, V7, B0, B1, A); \
	ROW((SI)(R11*1), V8, V9, B0, B1, A); \
	ROW((SI)(R12*1), V10, V11, B0, B1, A); \
	ADDQ R13, SI; ADDQ BX, DX; DECQ CX; JNZ deeper; \
	STORE(0, V0, V1); STORE(1, V2, V3); STORE(2, V4, V5); STORE(3, V6, V7); STORE(4, V8, V9); STORE(5, V10, V11); \
	ADDQ $(2*BYTES), DI; ADDQ $(2*BYTES), R14; CMPQ R14, BX; JLT tile; \
	VZEROUPPER

#define BYTES 32
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-112
	MULTIPLY(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14)
	RET

#undef BYTES
#define BYTES 64
TEXT ·multiplyAVX512(SB), NOSPLIT, $0-112
	MULTIPLY(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14)
	RET
