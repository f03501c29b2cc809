//go:build !amd64

package neural

func available() []kernels { return []kernels{portable} }
