// Tensors, as far as fusion needs them.
#same = affine_map<(i) -> (i)>
func.func @squared_rows(%x: tensor<3x4xf32>, %into: tensor<4x3xf16>) -> tensor<4x3xf16> {
  %scratch = tensor.empty() : tensor<4xf16>
  %all = scf.forall (%r) in (3) shared_outs(%out = %into) -> (tensor<4x3xf16>) {
    %row = tensor.extract_slice %x[%r, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<4xf32>
    %squares = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
        ins(%row : tensor<4xf32>) outs(%scratch : tensor<4xf16>) {
    ^bb0(%v: f32, %unused: f16):
      %square = arith.mulf %v, %v : f32
      %half = arith.truncf %square : f32 to f16
      linalg.yield %half : f16
    } -> tensor<4xf16>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %squares into %out[0, %r] [4, 1] [1, 1] : tensor<4xf16> into tensor<4x3xf16>
    }
  }
  return %all : tensor<4x3xf16>
}
