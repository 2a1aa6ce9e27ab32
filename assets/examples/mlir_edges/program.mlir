// Finds the upright edges of a picture, by sliding a 3 by 3 kernel over it.
func.func @main(%picture: memref<8x8xf32>, %kernel: memref<3x3xf32>) -> memref<6x6xf32> {
  %zero = arith.constant 0.0 : f32
  %edges = memref.alloc() : memref<6x6xf32>
  linalg.fill ins(%zero : f32) outs(%edges : memref<6x6xf32>)
  linalg.conv_2d ins(%picture, %kernel : memref<8x8xf32>, memref<3x3xf32>)
                 outs(%edges : memref<6x6xf32>)
  return %edges : memref<6x6xf32>
}
