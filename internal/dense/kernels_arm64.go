package dense

var tiled = true

func multiplyTile(t *tile) {
	tile128(t, 0)
	tile128(t, 4*Tile/2)
}

//go:noescape
func tile128(t *tile, offset int)
