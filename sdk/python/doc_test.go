// Package python_test drives the Python SDK from the real host.
package python_test
