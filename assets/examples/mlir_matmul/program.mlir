// Adds the product of %A and %B to %C. The input holds the three arguments.
func.func @main(%A: memref<2x3xf32>, %B: memref<3x2xf32>,
                %C: memref<2x2xf32>) {
  linalg.matmul ins(%A, %B : memref<2x3xf32>, memref<3x2xf32>)
                outs(%C : memref<2x2xf32>)
  return
}
