package neural

import "golang.org/x/sys/cpu"

func fastest() kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return kernels{rectifyAVX2, addWhereAVX2, expAVX2, dotAVX2}
	}
	return portable
}

func rectifyAVX2(to, x, y, z []float32)
func addWhereAVX2(to, x, gate []float32)
func expAVX2(to, x []float32, scale float32)
func dotAVX2(x, y, z []float32) float32
