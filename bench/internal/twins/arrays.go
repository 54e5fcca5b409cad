package twins

const productSide = 300

func rows(a, _, _, out []uint32, from, to int) {
	const n = 4096
	for i := from; i < to; i++ {
		var sum uint32
		for k := range n {
			sum += a[i*n+k] * a[k]
		}
		out[i] = sum
	}
}

func gcd(a, b, _, out []uint32, from, to int) {
	for i := from; i < to; i++ {
		x, y := a[i], b[i]
		for y != 0 {
			x, y = y, x%y
		}
		out[i] = x
	}
}

func leastFactor(n uint32) uint32 {
	for d := uint32(3); d*d <= n; d += 2 {
		if n%d == 0 {
			return d
		}
	}
	return n
}

func primes(_, _, _, out []uint32, from, to int) {
	for i := from; i < to; i++ {
		out[i] = leastFactor(uint32(2*i + 3))
	}
}

func search(a, b, _, out []uint32, from, to int) {
	const n = 100000
	for i := from; i < to; i++ {
		key, low, high := b[i]%(8*n), 0, n
		for low < high {
			if middle := (low + high) / 2; a[middle] < key {
				low = middle + 1
			} else {
				high = middle
			}
		}
		out[i] = uint32(low)
	}
}

func sparse(a, b []uint32, c, out []float32, from, to int) {
	for row := from; row < to; row++ {
		var sum float32
		for _, entry := range b[a[row]:a[row+1]] {
			sum += float32(float32(entry>>16) * c[entry&0xFFFF])
		}
		out[row] = sum
	}
}

func payoff(state uint32) float32 {
	price := float32(100)
	for range 250 {
		state ^= state << 13
		state ^= state >> 17
		state ^= state << 5
		price *= 1 + float32((float32(state>>8)*0x1p-24-0.5)*0.04)
		if price < 80 {
			return 0
		}
	}
	return max(float32(price)-100, 0)
}

func option(a, _, _ []uint32, out []float32, from, to int) {
	for i := from; i < to; i++ {
		out[i] = payoff(a[i])
	}
}

func forest(a []float32, b []uint32, c, out []float32, from, to int) {
	for i := from; i < to; i++ {
		var votes float32
		for tree := range 16 {
			node := 0
			for node < 255 {
				if a[i*8+int(b[tree*511+node]%8)] < c[tree*511+node] {
					node = 2*node + 1
				} else {
					node = 2*node + 2
				}
			}
			votes += c[tree*511+node]
		}
		out[i] = votes
	}
}

func product(a, b, _, out []float32, from, to int) {
	const n = productSide
	for row := from; row < to; row++ {
		for column := range n {
			var sum float32
			for k := range n {
				sum += float32(a[row*n+k] * b[k*n+column])
			}
			out[row*n+column] = sum
		}
	}
}

func drift(a, _, _, out []float32, from, to int) {
	for i := from; i < to; i++ {
		out[i] += float32(a[i] * 1.5)
		if out[i] > 1 {
			out[i] -= 2
		} else if out[i] < -1 {
			out[i] += 2
		}
	}
}

func motif(a, b, _ []uint8, out []uint32, from, to int) {
	for i := from; i < to; i++ {
		n := 0
		for n < 32 && a[i+n]&3 == b[n]&3 {
			n++
		}
		out[i] = uint32(n)
	}
}
