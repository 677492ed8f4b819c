template:
  bootstrap: 5

reference:
  - title: Overview
    contents:
      - credconf-package
  - title: Intervals, sets and tests
    desc: The same for every model.
    contents:
      - credible_interval
      - credible_set
      - covers
      - enlarge
      - sample_posterior
      - bayes_test
      - audit_coverage
  - title: Sparse means
    contents:
      - fit_sparse_means
      - size_beta_binomial
      - slab_laplace
      - inclusion
  - title: Counts and chains
    contents:
      - fit_multinomial
      - fit_finite
      - finite_prior
      - fit_markov
      - choquet_prior
      - transition_matrix
      - hoeffding_test
  - title: Samples and regression
    contents:
      - fit_distribution
      - dirichlet_process
      - fit_mixture
      - fit_boundary
      - fit_regression
      - predict.credconf_distribution
      - predict.credconf_regression
  - title: Your own model
    contents:
      - bayes_model
      - fit_model
      - heavy_tail_model
  - title: Theory
    desc: The steps of the two papers, to compute and plot.
    contents:
      - divergence
      - testing_power
      - best_test
      - prior_mass
      - covering_number
      - remote_contiguity
      - contraction
      - print.credconf_table
  - title: Showing results
    contents:
      - summary.credconf_fit
      - plot.credconf_fit
      - plot.credconf_set
      - plot.credconf_distribution
      - plot.credconf_markov
      - tidy.credconf_fit

articles:
  - title: The course
    navbar: The course
    contents:
      - credible-to-confidence
      - concentration
      - when-bayes-fails
      - beyond-kl
      - guarantees
  - title: The models at work
    navbar: The models at work
    contents:
      - sparse-means
      - multinomial
      - distribution
      - markov
      - own-model
