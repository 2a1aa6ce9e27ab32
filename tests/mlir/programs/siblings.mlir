// Two pairs of loops, and a script that fuses each.
func.func @siblings(%a: memref<4xf32>, %b: memref<4xf32>, %t: tensor<2xf32>) -> (f32, tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %a[%i] : memref<4xf32>
    memref.store %x, %b[%i] : memref<4xf32>
  }
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%so_far = %zero) -> (f32) {
    %x = memref.load %b[%i] : memref<4xf32>
    %next = arith.addf %so_far, %x : f32
    scf.yield %next : f32
  }
  %blank = tensor.empty() : tensor<2xf32>
  %firsts = scf.forall (%i) in (2) shared_outs(%out = %blank) -> (tensor<2xf32>) {
    %part = tensor.extract_slice %t[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
    }
  }
  %lasts = scf.forall (%i) in (2) shared_outs(%out = %blank) -> (tensor<2xf32>) {
    %part = tensor.extract_slice %t[1] [1] [1] : tensor<2xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
    }
  }
  return %sum, %firsts, %lasts : f32, tensor<2xf32>, tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for", "scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop:4 = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %0 = transform.loop.fuse_sibling %loop#0 into %loop#1 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %1 = transform.loop.fuse_sibling %loop#3 into %loop#2 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.print %1 : !transform.any_op
    transform.yield
  }
}
