// Package proto is the generated code of the plugin protocol. Plugin authors
// use package plugin instead.
package proto

//go:generate protoc --go_out=. --go_opt=paths=source_relative --go-grpc_out=. --go-grpc_opt=paths=source_relative rolecall.proto
