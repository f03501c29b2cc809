//go:build !amd64 && !arm64

package dense

var tiled = false

func multiplyTile(*tile) {}
