;;;; Plots your own sol-count. Run it with: falken plot.clj
;;;;
;;;; Only falken has plot/save, so keep it out of the file that you hand in.

;; Without this, falken's built-in sol-count would stand in for a missing one.
(ns-unmap 'user 'sol-count)

(load-file "LASTNAME_project1.clj")

(plot/save "LASTNAME_project1.png"
           (for [n (range 1 11)]
             [n (sol-count n)])
           {:title "Solutions of the N-queens problem"
            :x-label "Board size n"
            :y-label "Solutions"})

(println "Wrote LASTNAME_project1.png")
