package twins

const (
	blurSide, mandelSide, lifeSide, spheresSide = 4096, 1024, 2000, 512
	sobelWidth, sobelHeight                     = 1920, 1080
)

func blur(a, _, _, out []uint32, from, to int) {
	const n = blurSide
	for y := max(from, 2); y < min(to, n-2); y++ {
		for x := 2; x < n-2; x++ {
			var sum uint32
			for dy := -2; dy < 3; dy++ {
				for dx := -2; dx < 3; dx++ {
					sum += a[(y+dy)*n+x+dx] & 255
				}
			}
			out[y*n+x] = sum / 25
		}
	}
}

func mandel(_, _, _, out []uint32, from, to int) {
	for row := from; row < to; row++ {
		for column := range mandelSide {
			cx, cy := int32(column*8-8192), int32(row*8-4096)
			var x, y, n int32
			for ; n < 256; n++ {
				xx, yy := x*x>>12, y*y>>12
				if xx+yy > 16384 {
					break
				}
				x, y = xx-yy+cx, x*y>>11+cy
			}
			out[row*mandelSide+column] = uint32(n)
		}
	}
}

func life(a, _, _, out []uint32, from, to int) {
	const n = lifeSide
	for y := from; y < to; y++ {
		for x := range n {
			var neighbours uint32
			for dy := -1; dy < 2; dy++ {
				for dx := -1; dx < 2; dx++ {
					if dx != 0 || dy != 0 {
						neighbours += a[(y+n+dy)%n*n+(x+n+dx)%n] & 1
					}
				}
			}
			if neighbours == 3 || neighbours == 2 && a[y*n+x]&1 == 1 {
				out[y*n+x] = 1
			} else {
				out[y*n+x] = 0
			}
		}
	}
}

func sobel(a, _, _, out []float32, from, to int) {
	pixel := func(x, y int) float32 {
		return a[min(max(y, 0), sobelHeight-1)*sobelWidth+min(max(x, 0), sobelWidth-1)]
	}
	for y := from; y < to; y++ {
		for x := range sobelWidth {
			gx := pixel(x+1, y-1) + 2*pixel(x+1, y) + pixel(x+1, y+1) - pixel(x-1, y-1) - 2*pixel(x-1, y) - pixel(x-1, y+1)
			gy := pixel(x-1, y+1) + 2*pixel(x, y+1) + pixel(x+1, y+1) - pixel(x-1, y-1) - 2*pixel(x, y-1) - pixel(x+1, y-1)
			out[y*sobelWidth+x] = sqrt(float32(gx*gx) + float32(gy*gy))
		}
	}
}

func dot(x, y, z, u, v, w float32) float32 { return float32(x*u) + float32(y*v) + float32(z*w) }

func spheres(a, _, _, out []float32, from, to int) {
	const n = spheresSide
	for y := from; y < to; y++ {
		for x := range n {
			u, v := float32(x)/n-0.5, float32(y)/n-0.5
			length := sqrt(dot(u, v, 1, u, v, 1))
			dx, dy, dz := u/length, v/length, 1/length
			nearest := float32(100)
			for s := range 64 {
				cx, cy, cz, radius := a[4*s], a[4*s+1], a[4*s+2]+3, a[4*s+3]*0.25
				along := dot(cx, cy, cz, dx, dy, dz)
				gap := float32(along*along) - dot(cx, cy, cz, cx, cy, cz) + float32(radius*radius)
				if gap > 0 {
					if t := along - sqrt(gap); t > 0 && t < nearest {
						nearest = t
					}
				}
			}
			out[y*n+x] = nearest
		}
	}
}
