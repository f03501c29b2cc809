package neural

import "golang.org/x/sys/cpu"

// available lists the kernels that this processor runs, the fastest first.
// AVX2 and AVX-512 agree bit for bit.
func available() []kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return []kernels{portable}
	}
	narrow := kernels{multiplyAVX2, addAVX2, addTimesAVX2, addWhereAVX2, expAVX2, dotAVX2, cellAVX2, uncellAVX2, adamAVX2}
	if !cpu.X86.HasAVX512F {
		return []kernels{narrow, portable}
	}
	wide := narrow
	wide.multiply = multiplyAVX512
	return []kernels{wide, narrow, portable}
}

func multiplyAVX512(s strip)
func multiplyAVX2(s strip)
func addAVX2(to, x []float32)
func addTimesAVX2(to, x, y []float32)
func addWhereAVX2(to, x, gate []float32)
func expAVX2(to, x []float32, scale float32)
func dotAVX2(x, y, z []float32) float32
func cellAVX2(hidden, memory, before, gates []float32)
func uncellAVX2(dHidden, carry, memory, before, gates []float32)
func adamAVX2(weights, gradient, mean, square []float32, step *adamStep)
