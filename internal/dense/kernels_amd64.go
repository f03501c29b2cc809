package dense

import "golang.org/x/sys/cpu"

var (
	vectorized = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	tiled      = vectorized
	wide       = cpu.X86.HasAVX512F
)

// multiplyTile gives the same bits at either width: both add the terms in order.
func multiplyTile(t *tile) {
	if wide {
		tile512(t)
		return
	}
	tile256(t, 0)
	tile256(t, 4*Tile/2)
}

//go:noescape
func tile512(t *tile)

//go:noescape
func tile256(t *tile, offset int)

//go:noescape
func axpyVectors(y, x *float32, n int, scale float32)

//go:noescape
func addProductVectors(y, a, b *float32, n int)

//go:noescape
func dotVectors(a, b *float32, n int) float32

//go:noescape
func tanhVectors(x *float32, n int, terms *[8]float32)

//go:noescape
func adamVectors(weights, grad, mean, square *float32, n int, terms *AdamTerms)
